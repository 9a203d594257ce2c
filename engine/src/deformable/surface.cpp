#include "deformable/surface.hpp"

#include <sinew/internal/portable_math.hpp>

#include "deformable/rest_faces.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// A link up to this many radii long is rope, and collides. A longer one is a massless rod between two balls.
constexpr double kMaxRopeLink = 6;

}  // namespace

SurfaceLayout::SurfaceLayout(const BodyDef& particles) : radius_(particles.radius) {
    std::vector<Vec3> positions;
    positions.reserve(particles.particles.size());
    for (const Particle& particle : particles.particles) positions.push_back(particle.position);
    for (const Vec3& position : positions) builtPositions_.emplace_back(position - positions.front());
    std::vector<std::array<std::uint32_t, 3>> faces;
    std::vector<std::uint32_t> given;  // Which of the definition's faces each triangle is.
    for (std::uint32_t i = 0; i < particles.faces.size(); ++i) {
        const auto [a, b, c] = particles.faces[i];
        if (a == b || b == c || c == a) continue;
        faces.push_back({a, b, c});
        given.push_back(i);
    }
    std::vector<bool> covered(positions.size());
    const auto cover = [&] {
        for (const auto& face : faces) covered[face[0]] = covered[face[1]] = covered[face[2]] = true;
    };
    cover();
    for (const Link& link : particles.links) {
        if (!(covered[link.a] && covered[link.b]) && link.length.value_or(0) < kMaxRopeLink * radius_)
            faces.push_back({link.a, link.b, link.b});
    }
    cover();
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        if (!covered[i]) faces.push_back({i, i, i});
    }
    mesh_ = makeCollisionMesh(positions, faces);
    for (std::uint32_t& source : mesh_.sourceFaces) source = source < given.size() ? given[source] : kNoIndex;

    clearances_.assign(positions.size(), static_cast<float>(2 * radius_));
    const auto limit = [&](std::uint32_t vertex, double length) {
        clearances_[vertex] = std::min(clearances_[vertex], static_cast<float>(length));
    };
    for (const Link& link : particles.links) {
        for (const std::uint32_t end : {link.a, link.b}) limit(end, (1 - kSurfaceSlack) * link.length.value_or(0));
    }
    const RestFaces rest(particles);
    for (const MeshFace& face : mesh_.faces) {
        for (std::size_t i = 0; i < 3 && face.isTriangle(); ++i) {
            const Apex apex = rest.apexOf({face.vertices[i], face.vertices[(i + 1) % 3], face.vertices[(i + 2) % 3]});
            for (const std::uint32_t vertex : face.vertices) limit(vertex, kFaceClearance * apex.height);
        }
    }
    maxClearance_ = std::ranges::max(clearances_);
}

SurfaceLayout::SurfaceLayout(Embedding embedding, const Collider& collider)
    : mesh_(makeCollisionMesh(embedding.shell.vertices, embedding.shell.triangles)),
      radius_(embedding.shell.radius),
      embedding_(std::move(embedding)) {
    const Shell& shell = embedding_->shell;
    for (std::size_t i = 0; i < shell.vertices.size(); ++i)
        vertexStencils_.push_back(stencilIn(embedding_->lattice, shell.vertexCells[i], shell.vertices[i]));
    clearances_.assign(shell.vertices.size(), mesh_.spacing / 2);
    patchClearances_ = PatchClearances(*this, 2 * mesh_.spacing);
    if (collider.roundRadius > 0) round_ = place(collider.parts[0], Mat3{1}, Vec3{0});
}

Stencil stencilIn(const Lattice& lattice, std::uint32_t cell, const Vec3& point) {
    return {lattice.cells[cell].nodes, weightsOf(lattice.pointIn(cell, point))};
}

std::uint32_t SurfaceLayout::cellOf(std::uint32_t face) const {
    return embedding()->shell.triangleCells[mesh_.sourceFaces[face]];
}

// The ball about a point of a solid's shell is deformed with the material, by F. Along n it reaches |Fᵀ n| radii.
SurfaceLayout::Skin SurfaceLayout::skinAt(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes) const {
    const std::array<std::uint32_t, 3>& vertices = mesh_.faces[on.face].vertices;
    const Lattice& lattice = embedding()->lattice;
    const Shell& shell = embedding()->shell;
    Vec3 point{0};
    std::uint32_t cell = cellOf(on.face);
    for (int i = 0; i < 3; ++i) {
        point += shell.vertices[vertices[i]] * double{on.weights[i]};
        if (on.weights[i] == 1) cell = shell.vertexCells[vertices[i]];
    }
    const CellPoint inCell = lattice.pointIn(cell, point);
    const std::array<std::uint32_t, 8>& corners = lattice.cells[inCell.cell].nodes;
    std::array<float, 8> heights{};
    for (std::size_t i = 0; i < 8; ++i)
        heights[i] = glm::dot(nodes.starts[corners[i]].xyz + nodes.displacements[corners[i]].xyz, normal);
    const glm::vec3 at(inCell.local);
    const auto slope = [&](std::size_t along, std::size_t first, std::size_t second, float s, float t) {
        const auto rise = [&](std::size_t low) { return heights[low + along] - heights[low]; };
        return glm::mix(glm::mix(rise(0), rise(first), s), glm::mix(rise(second), rise(first + second), s), t);
    };
    const Vec3 gradient =
        Vec3{slope(1, 2, 4, at.y, at.z), slope(2, 1, 4, at.x, at.z), slope(4, 1, 2, at.x, at.y)} / lattice.cellSize;
    const double stretch = glm::length(gradient);
    CellPoint outer = inCell;
    if (stretch > 0) outer.local += gradient * (radius_ / stretch) / lattice.cellSize;
    return {inCell, outer, static_cast<float>(radius_ * stretch)};
}

float SurfaceLayout::skinDepth(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes) const {
    return embedding_ ? skinAt(on, normal, nodes).depth : static_cast<float>(radius_);
}

// A face stays flat while the cells under it bend, so its points move with its vertices, and not with the material that
// they lay in. A contact that pushed on that material would not open the gap that it measures, and would work for ever.
float SurfaceLayout::appendSkinPoint(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes,
                                     std::vector<NodeWeight>& weights) const {
    const std::array<std::uint32_t, 3>& vertices = mesh_.faces[on.face].vertices;
    if (!embedding_) {
        for (int i = 0; i < 3; ++i) {
            if (on.weights[i] != 0) weights.push_back({vertices[i], on.weights[i]});
        }
        return static_cast<float>(radius_);
    }
    const std::ptrdiff_t first = std::ssize(weights);
    const auto add = [&](std::uint32_t node, float weight) {
        const auto known = std::ranges::find(weights.begin() + first, weights.end(), node, &NodeWeight::node);
        (known != weights.end() ? *known : weights.emplace_back(NodeWeight{node})).weight += weight;
    };
    for (int i = 0; i < 3; ++i) {
        if (on.weights[i] == 0) continue;
        const Stencil& vertex = vertexStencils_[vertices[i]];
        for (std::size_t corner = 0; corner < 8; ++corner)
            add(vertex.nodes[corner], vertex.weights[corner] * on.weights[i]);
    }
    const Skin skin = skinAt(on, normal, nodes);
    const std::array<float, 8> inner = weightsOf(skin.inner);
    const std::array<float, 8> outer = weightsOf(skin.outer);
    for (std::size_t corner = 0; corner < 8; ++corner)
        add(embedding_->lattice.cells[skin.inner.cell].nodes[corner], outer[corner] - inner[corner]);
    return skin.depth;
}

float SurfaceLayout::clearanceOf(std::uint32_t face) const {
    const auto [a, b, c] = mesh_.faces[face].vertices;
    return std::min({clearances_[a], clearances_[b], clearances_[c]});
}

float SurfaceLayout::builtDistance(const FacePoint& a, const FacePoint& b) const {
    glm::vec3 offset{0};
    for (int i = 0; i < 3; ++i) {
        offset += builtPositions_[mesh_.faces[b.face].vertices[i]] * b.weights[i] -
                  builtPositions_[mesh_.faces[a.face].vertices[i]] * a.weights[i];
    }
    return glm::length(offset);
}

bool SurfaceLayout::areJoined(std::uint32_t faceA, std::uint32_t faceB) const {
    if (!embedding_) return false;
    const std::vector<Cell>& cells = embedding_->lattice.cells;
    const std::array<std::uint32_t, 8>& nodes = cells[cellOf(faceA)].nodes;
    // With no branch, this is a few vector instructions.
    std::uint32_t shared = 0;
    for (const std::uint32_t other : cells[cellOf(faceB)].nodes) {
        for (const std::uint32_t node : nodes) shared += node == other ? 1 : 0;
    }
    return shared > 0;
}

std::optional<Stencil> SurfaceLayout::roundSupport(std::uint32_t vertex, const Vec3& direction, double maxAngle) const {
    if (!round_ || !embedding_) return std::nullopt;
    const Vec3 axis = round_->rotation[1];
    const Vec3 position = embedding_->shell.vertices[vertex] - round_->position;
    const double height = glm::dot(position, axis);
    const bool onCap = round_->kind != ConvexKind::Cylinder && std::abs(height) >= round_->halfSize.y;
    const Vec3 center = axis * (onCap ? std::copysign(round_->halfSize.y, height) : height);
    const double reach = glm::distance(position, center);
    const Vec3 outward = onCap ? direction : direction - axis * glm::dot(direction, axis);
    // A drum on its end stands on all its vertices.
    if (reach < 0.99 * (round_->halfSize.x - radius_) || lengthSquared(outward) < 0.01) return std::nullopt;
    const Vec3 unit = glm::normalize(outward);
    if (glm::dot(unit, position - center) < reach * portable::cos(maxAngle)) return std::nullopt;
    const Vec3 point = round_->position + center + unit * (reach + radius_);
    return stencilIn(embedding_->lattice, embedding_->cellAt(point), point);
}

void DeformedSurface::update(const SurfaceLayout& layout, const Nodes& nodes, std::span<const Float4> nodeVelocities) {
    const std::span stencils = layout.vertexStencils();
    const std::size_t count = stencils.empty() ? nodes.size() : stencils.size();
    positions.resize(count);
    velocities.resize(count);
    if (stencils.empty()) {
        for (std::size_t i = 0; i < count; ++i) positions[i] = nodes.starts[i] + nodes.displacements[i];
        std::copy_n(nodeVelocities.begin(), count, velocities.begin());
    }
    for (std::size_t i = 0; i < stencils.size(); ++i) {
        positions[i] = stencils[i].of(nodes.starts.data()) + stencils[i].of(nodes.displacements.data());
        velocities[i] = stencils[i].of(nodeVelocities.data());
    }
    refitBoxes(layout.mesh(), positions, velocities, boxes);
    normals.assign(layout.hasInside() ? count : 0, Float4{});
    findNormals(layout.mesh(), positions, cones, normals);
}

void DeformedSurface::findOffsets(const SurfaceLayout& layout, const glm::mat3& rotation, const RigidFit& fit,
                                  std::vector<Float4>& scratch) {
    growTo(scratch, 2 * positions.size());
    const std::span offsets = std::span(scratch).first(positions.size());
    const std::span rates = std::span(scratch).subspan(positions.size(), positions.size());
    const std::array axes{Float4{rotation[0]}, Float4{rotation[1]}, Float4{rotation[2]}};
    const std::array turns{Float4{{0, fit.spin.z, -fit.spin.y}}, Float4{{-fit.spin.z, 0, fit.spin.x}},
                           Float4{{fit.spin.y, -fit.spin.x, 0}}};
    const auto times = [](const std::array<Float4, 3>& columns, const glm::vec3& v) {
        return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z;
    };
    // Only differences matter, so the frame's own position and velocity are left in.
    for (std::size_t i = 0; i < positions.size(); ++i) {
        offsets[i] = positions[i] - times(axes, layout.embedding()->shell.vertices[i]);
        rates[i] = velocities[i] - times(turns, positions[i].xyz);
    }
    refitBoxes(layout.mesh(), offsets, rates, offsetBoxes);
}

}  // namespace sinew
