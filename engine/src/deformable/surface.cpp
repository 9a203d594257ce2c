#include "deformable/surface.hpp"

#include <sinew/internal/portable_math.hpp>

#include "deformable/patch_clearances.hpp"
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
    patchClearances_ = findPatchClearances(*this, 2 * mesh_.spacing);
    if (collider.roundRadius > 0) round_ = place(collider.parts[0], Mat3{1}, Vec3{0});
}

Stencil stencilIn(const Lattice& lattice, std::uint32_t cell, const Vec3& point) {
    return {lattice.cells[cell].nodes, weightsOf(lattice.pointIn(cell, point)), 8};
}

std::uint32_t SurfaceLayout::cellOf(std::uint32_t face) const {
    return embedding()->shell.triangleCells[mesh_.sourceFaces[face]];
}

// The ball about a point of a solid's shell is deformed with the material, by F. Along n it reaches |Fᵀ n| radii.
SkinPoint SurfaceLayout::skinAt(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes) const {
    const std::array<std::uint32_t, 3>& vertices = mesh_.faces[on.face].vertices;
    Stencil stencil;
    for (int i = 0; i < 3; ++i) {
        if (on.weights[i] == 0) continue;
        stencil.nodes[stencil.count] = vertices[i];
        stencil.weights[stencil.count++] = on.weights[i];
    }
    if (!embedding_) return {stencil, static_cast<float>(radius_)};
    const Lattice& lattice = embedding_->lattice;
    Vec3 point{0};
    for (int i = 0; i < 3; ++i) point += embedding_->shell.vertices[vertices[i]] * double{on.weights[i]};
    CellPoint inCell =
        lattice.pointIn(stencil.count == 1 ? embedding_->shell.vertexCells[stencil.nodes[0]] : cellOf(on.face), point);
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
    if (stretch > 0) inCell.local += gradient * (radius_ / stretch) / lattice.cellSize;
    return {{corners, weightsOf(inCell), 8}, static_cast<float>(radius_ * stretch)};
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
    return std::ranges::find_first_of(nodes, cells[cellOf(faceB)].nodes) != nodes.end();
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

void DeformedSurface::update(const SurfaceLayout& layout, const Nodes& nodes) {
    const std::span stencils = layout.vertexStencils();
    const std::size_t count = stencils.empty() ? nodes.size() : stencils.size();
    positions.resize(count);
    velocities.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (stencils.empty()) {
            positions[i] = nodes.starts[i] + nodes.displacements[i];
            velocities[i] = nodes.velocities[i];
        } else {
            positions[i] = stencils[i].of(nodes.starts.data()) + stencils[i].of(nodes.displacements.data());
            velocities[i] = stencils[i].of(nodes.velocities.data());
        }
    }
    normals.assign(layout.hasInside() ? count : 0, glm::vec3{0});
    for (std::size_t i = 0; i < layout.mesh().faces.size() && layout.hasInside(); ++i) {
        const auto [a, b, c] = layout.mesh().faces[i].vertices;
        const glm::vec3 area = glm::cross(positions[b].xyz - positions[a].xyz, positions[c].xyz - positions[a].xyz);
        for (const std::uint32_t vertex : {a, b, c}) normals[vertex] += area;
    }
    refitBoxes(layout.mesh(), positions, velocities, boxes);
    findNormalCones(layout.mesh(), positions, cones);
}

void DeformedSurface::findRooms(const SurfaceLayout& layout, const glm::mat3& rotation, const RigidFit& fit,
                                float time) {
    const CollisionMesh& mesh = layout.mesh();
    rooms.resize(mesh.tree.size() + positions.size());
    const std::span strays = std::span(rooms).subspan(mesh.tree.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::vec3 arm = positions[i].xyz - fit.center;
        const glm::vec3 now = arm - rotation * glm::vec3(layout.embedding()->shell.vertices[i]);
        const glm::vec3 later = now + (velocities[i].xyz - fit.velocity - glm::cross(fit.spin, arm)) * time;
        strays[i] = std::max(glm::dot(now, now), glm::dot(later, later));
    }
    for (std::size_t i = 0; i < mesh.tree.size(); ++i) {
        const auto [left, right] = mesh.tree[i];
        if (right != kNoIndex) {
            rooms[i] = std::min(rooms[left], rooms[right]);
            continue;
        }
        float most = 0;
        for (const auto& corners : mesh.patches[left].corners) {
            for (const std::uint32_t vertex : corners) most = std::max(most, strays[vertex]);
        }
        rooms[i] = layout.patchClearances()[left] - 2 * std::sqrt(most);
    }
    rooms.resize(mesh.tree.size());
}

}  // namespace sinew
