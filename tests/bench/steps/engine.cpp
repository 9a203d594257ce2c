#include "engine.hpp"

#include <algorithm>

namespace sinew::bench {
namespace {

class Sinew final : public Engine {
public:
    explicit Sinew(const Scene& scene) : running_(start(scene)) {}

    void step() override { running_.world.step(); }
    [[nodiscard]] Motion motion(std::size_t body) const override {
        const BodyState state = running_.world.state(running_.bodies[body]);
        return {state.pose, state.velocity, state.angularVelocity};
    }
    [[nodiscard]] std::vector<debug::StageTime> stageTimes() const override {
        return debug::stageTimes(running_.world);
    }

private:
    SceneWorld running_;
};

}  // namespace

std::vector<Contender> contenders(const std::vector<std::string>& peers) {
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
    std::erase_if(all, [&](const Contender& each) {
        const auto isNamed = [&](const std::string& peer) { return each.name.starts_with(peer); };
        return each.start != startAs<Sinew> && !peers.empty() && std::ranges::none_of(peers, isNamed);
    });
    return all;
}

}  // namespace sinew::bench
