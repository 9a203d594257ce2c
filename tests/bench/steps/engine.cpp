#include "engine.hpp"

namespace sinew::bench {
namespace {

class Sinew final : public Engine {
public:
    explicit Sinew(const Scene& scene) : running_(start(scene)) {}

    void step() override { running_.world.step(); }
    [[nodiscard]] Vec3 center(std::size_t body) const override {
        return running_.world.state(running_.bodies[body]).center;
    }
    [[nodiscard]] std::vector<debug::StageTime> stageTimes() const override {
        return debug::stageTimes(running_.world);
    }

private:
    SceneWorld running_;
};

}  // namespace

std::vector<Contender> contenders() {
    std::vector<Contender> all{{"Sinew", startAs<Sinew>}};
#ifdef SINEW_BENCH_BOX3D
    all.push_back(box3dContender());
#endif
#ifdef SINEW_BENCH_JOLT
    all.push_back(joltContender());
#endif
#ifdef SINEW_BENCH_BULLET
    all.push_back(bulletContender());
#endif
    return all;
}

}  // namespace sinew::bench
