// A program with its own copies of the header libraries that Sinew uses, built with other options.
#define TINYOBJLOADER_USE_DOUBLE
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#define JSON_NOEXCEPTION
#include <nlohmann/json.hpp>

#define EIGEN_MAX_ALIGN_BYTES 64
#include <Eigen/Core>
#include <fstream>
#include <iostream>
#include <sinew/sinew.hpp>

namespace {

bool ownCopiesWork() {
    tinyobj::ObjReader reader;
    return reader.ParseFromFile("corner.obj") && reader.GetAttrib().vertices.size() == 12 &&
           nlohmann::json::parse("[1, 2]").size() == 2 && Eigen::MatrixXd(Eigen::MatrixXd::Ones(3, 3)).sum() == 9;
}

}  // namespace

int main() {
    std::ofstream("corner.mtl") << "newmtl red\nKd 1 0 0\n";
    std::ofstream("corner.obj") << "mtllib corner.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0.5 0.5\n"
                                   "f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 2/1 3/1 4/1\nf 3/1 1/1 4/1\n";
    std::ofstream("corner.json")
        << R"({"bodies": [{"type": "skeleton", "softness": 1, "density": 6, "shape": {"mesh": "corner.obj"}}]})";
    const sinew::SceneWorld running = sinew::start(sinew::loadScene("corner.json"));
    // The corner of a unit cube has a sixth of its volume.
    const double mass = running.world.state(running.bodies[0]).mass;
    std::cout << mass << " kg\n";
    return ownCopiesWork() && std::abs(mass - 1) < 1e-6 ? 0 : 1;
}
