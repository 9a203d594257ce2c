#include "commands/inspect.hpp"

#include <iomanip>
#include <numbers>
#include <sinew/error.hpp>
#include <sinew/internal/json_writer.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>
#include <sinew/internal/whole_file.hpp>
#include <sstream>

#include "commands/console.hpp"

namespace sinew::commands {
namespace {

/// How well a skeleton's particles match the solid's mass properties.
struct SkeletonReport {
    std::size_t particles = 0;
    std::size_t links = 0;
    double centerError = 0;   ///< As a fraction of the longest side.
    double inertiaError = 0;  ///< Relative to the solid's, in the Frobenius norm.
};

double frobeniusNorm(const Mat3& m) {
    return glm::length(Vec3{glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
}

/// Builds it 1 m across and about the origin, since a file's own units may be beyond what a world takes.
SkeletonReport skeletonOf(const Shape& shape, const MeshReport& mesh) {
    const double scale = 1 / largest(sizeOf(mesh.bounds));
    World world;
    const ParticleCloud cloud = world.particles(world.add(
        {.type = BodyType::Skeleton, .shape = rescaled(shape, scale), .position = -mesh.center * scale, .mass = 1}));
    Vec3 center{0};
    Mat3 inertia{0};
    for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
        const Vec3& arm = cloud.positions[i];
        center += cloud.masses[i] * arm;
        inertia += cloud.masses[i] * (Mat3{glm::dot(arm, arm)} - glm::outerProduct(arm, arm));
    }
    const Mat3 wanted = mesh.inertia * (scale * scale / mesh.volume);
    return {.particles = cloud.positions.size(),
            .links = cloud.links.size(),
            .centerError = glm::length(center),
            .inertiaError = frobeniusNorm(inertia - wanted) / frobeniusNorm(wanted)};
}

std::string jsonText(const MeshReport& mesh, const SkeletonReport& skeleton) {
    JsonWriter json;
    const auto writeVector = [&](const Vec3& vector) { json.vector(vector); };
    json.object([&] {
        json.key("vertices").whole(mesh.vertices);
        json.key("triangles").whole(mesh.triangles);
        json.key("closed").flag(mesh.closed);
        json.key("volume").number(mesh.volume);
        json.key("area").number(mesh.area);
        json.key("bounds").array(std::array{mesh.bounds.low, mesh.bounds.high}, writeVector);
        json.key("center").vector(mesh.center);
        json.key("inertia").array(std::array{mesh.inertia[0], mesh.inertia[1], mesh.inertia[2]}, writeVector);
        json.key("proxy").object([&] {
            json.key("given").flag(mesh.proxy.given);
            json.key("parts").whole(mesh.proxy.parts);
            json.key("vertices").whole(mesh.proxy.vertices);
            json.key("volume").number(mesh.proxy.volume);
            json.key("uncovered").number(mesh.proxy.uncovered);
            json.key("overhang").number(mesh.proxy.overhang);
            json.key("resting_gap").number(mesh.proxy.restingGap);
        });
        json.key("skeleton").object([&] {
            json.key("particles").whole(skeleton.particles);
            json.key("links").whole(skeleton.links);
            json.key("center_error").numberOrNull(skeleton.centerError);
            json.key("inertia_error").numberOrNull(skeleton.inertiaError);
        });
        json.key("warnings").array(mesh.warnings, [&](const std::string& warning) { json.text(warning); });
    });
    return json.buffer() + '\n';
}

/// To six digits of `unit`, however far from zero it is. Rounding noise shows as 0.
std::string vectorText(const Vec3& v, double unit) {
    const double step = portable::pow(10.0, std::floor(portable::log(unit) / std::numbers::ln10 + 1e-12) - 5);
    const Vec3 rounded = glm::round(v / step) * step + 0.0;
    std::ostringstream text;
    text << std::setprecision(14) << '(' << rounded.x << ", " << rounded.y << ", " << rounded.z << ')';
    return text.str();
}

std::string percent(double fraction) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << 100 * fraction << '%';
    return text.str();
}

std::string plainText(const MeshReport& mesh, const SkeletonReport& skeleton) {
    const ProxyReport& proxy = mesh.proxy;
    const double size = glm::distance(mesh.bounds.low, mesh.bounds.high);
    std::ostringstream text;
    const auto row = [&](std::string_view label) -> std::ostream& {
        return text << std::left << std::setw(16) << label;
    };
    row("Mesh") << mesh.vertices << " vertices, " << counted(mesh.triangles, "triangle", "triangles")
                << (mesh.closed ? ", closed\n" : ", open\n");
    row("  bounds") << vectorText(mesh.bounds.low, size) << " to " << vectorText(mesh.bounds.high, size) << '\n';
    row("  area") << mesh.area << '\n';
    row("  volume") << mesh.volume << '\n';
    row("  centre") << vectorText(mesh.center, size) << '\n';
    for (int i = 0; i < 3; ++i)
        row(i == 0 ? "  inertia" : "") << vectorText(mesh.inertia[i], frobeniusNorm(mesh.inertia)) << '\n';
    row("Proxy") << (proxy.given ? "given: " : "generated: ") << counted(proxy.parts, "convex part", "convex parts")
                 << ", " << proxy.vertices << " vertices\n";
    row("  uncovered") << percent(proxy.uncovered) << " of the size: how far the mesh stands out of the proxy\n";
    row("  overhang") << percent(proxy.overhang) << " of the size: how far the proxy stands out of the mesh\n";
    row("  resting gap") << percent(proxy.restingGap) << " of the size, on a flat floor\n";
    row("Skeleton") << skeleton.particles << " particles, " << skeleton.links << " links\n";
    row("  centre") << "off by " << percent(skeleton.centerError) << " of the size\n";
    row("  inertia") << "off by " << percent(skeleton.inertiaError) << '\n';
    return text.str();
}

}  // namespace

void inspect(const InspectOptions& options, std::ostream& out, std::ostream& messages) {
    std::error_code unknown;
    if (std::filesystem::equivalent(options.mesh, options.writeProxy, unknown)) {
        throw Error(options.mesh.string() + ": --write-proxy would replace the mesh itself; name another file");
    }
    // The file about to be written is no source for its own replacement.
    std::filesystem::path proxy = options.proxy.empty() ? proxyBeside(options.mesh) : options.proxy;
    if (options.proxy.empty() && std::filesystem::equivalent(proxy, options.writeProxy, unknown)) proxy.clear();

    const Feedback feedback = consoleFeedback(messages);
    const Shape shape = loadMesh(
        options.mesh, {.proxy = proxy, .detail = options.detail, .units = options.units, .up = options.up}, feedback);
    std::vector<std::filesystem::path> inputs = filesOf(shape);
    if (!proxy.empty()) inputs.pop_back();
    refuseToReplace(options.writeProxy, inputs);
    const MeshReport mesh = reportOf(shape, feedback);
    const SkeletonReport skeleton = skeletonOf(shape, mesh);
    if (!options.writeProxy.empty()) {
        const NamedMesh parts{.name = "proxy", .mesh = proxyForFile(shape)};
        writeFileWhole(options.writeProxy, objText({&parts, 1}));
    }
    send(out, options.json ? jsonText(mesh, skeleton) : plainText(mesh, skeleton));
}

}  // namespace sinew::commands
