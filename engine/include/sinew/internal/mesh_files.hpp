// The kinds of mesh file, and the files that a scene was read from.
#pragma once

#include <sinew/files.hpp>

namespace sinew {

constexpr std::string_view nameOf(LengthUnit unit) {
    switch (unit) {
        case LengthUnit::Metre:
            return "m";
        case LengthUnit::Centimetre:
            return "cm";
        case LengthUnit::Millimetre:
            return "mm";
        case LengthUnit::Inch:
            return "in";
    }
    return {};
}

constexpr std::string_view nameOf(UpAxis axis) {
    switch (axis) {
        case UpAxis::Y:
            return "y";
        case UpAxis::Z:
            return "z";
        case UpAxis::X:
            return "x";
    }
    return {};
}

inline constexpr std::array<std::string_view, 8> kMeshExtensions{".obj", ".stl", ".ply", ".gltf",
                                                                 ".glb", ".fbx", ".dae", ".3mf"};
inline constexpr std::string_view kBundleExtension = ".sinew";

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);
/// Goes by the extension.
bool isMeshFile(const std::filesystem::path& file);

/// NAME.proxy.obj beside the mesh NAME.EXT, in any case; empty if there is none.
std::filesystem::path proxyBeside(const std::filesystem::path& mesh);
/// A mesh shape's convex parts, as they must be in an OBJ file to serve as its proxy.
Mesh proxyForFile(const Shape& shape);

/// Every file that the shape was read from: meshes, materials, buffers and textures. A proxy's follow its mesh's.
std::vector<std::filesystem::path> filesOf(const Shape& shape);

}  // namespace sinew
