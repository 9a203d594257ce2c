// Sinew's own models, made from formulas. Each is closed, about 1 m in size and has y up, unless it says otherwise.
#pragma once

#include <sinew/internal/mesh_report.hpp>

namespace sinew::models {

/// Stands on y = 0, about the y axis: 0.9 m high, 0.4 m in radius and 0.34 m inside. The handle is toward +x.
Mesh mug();
/// A torus about the y axis, centred on its origin: major radius 0.5 m, minor radius 0.12 m.
Mesh ring();
/// Stands on y = 0 and faces +z: 1 m high, with a 0.48 m square seat whose top is at 0.48 m.
Mesh chair();
/// Stands on y = 0: 1.2 m along x and 0.8 m along z, with its top at 0.72 m.
Mesh table();
/// About the y axis, centred on its origin: 12 teeth out to 0.5 m, 0.16 m thick, with a bore of radius 0.12 m.
Mesh gear();
/// An elephant that stands on y = 0 and faces +x.
Mesh figure();
/// Stands on y = 0, about the y axis: 0.5 m in radius and 0.38 m high.
Mesh bowl();
/// An open sheet for a static body, 20 m square about its origin: hills of up to 3 m around a hollow at y = 0.
Mesh terrain();

/// Low-polygon proxies: a few convex pieces each.
Mesh chairProxy();
Mesh tableProxy();

/// All of the above, each named as its file is without ".obj".
std::vector<NamedMesh> all();

}  // namespace sinew::models
