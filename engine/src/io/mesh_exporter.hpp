// Writes meshes as OBJ files, with their materials and textures, for a scene that cannot refer to their own files.
#pragma once

#include <map>
#include <sinew/files.hpp>
#include <sinew/internal/shapes.hpp>

namespace sinew {

/// `value`'s last digits.
std::string hexadecimal(std::uint64_t value, std::size_t digits);

/// Each returns a file's name. That comes from its content, so it never replaces a different file that an earlier save
/// still needs.
class MeshExporter {
public:
    explicit MeshExporter(Feedback feedback) : feedback_(std::move(feedback)) {}

    const std::string& add(const Mesh& mesh);
    /// A mesh shape, as it is drawn.
    const std::string& addDrawn(const Shape& shape);

    /// By name.
    [[nodiscard]] std::map<std::string, std::string>& files() { return files_; }

private:
    std::string addFile(std::string_view kind, std::string_view extension, std::string bytes);
    std::string mtlText(const Surface& surface);

    Feedback feedback_;
    std::map<const Mesh*, std::string> meshNames_;
    std::map<const Texture*, std::string> textureNames_;
    std::map<std::string, std::string> files_;
};

/// Whether a mesh shape is drawn from its triangles alone.
bool isPlainMesh(const Shape& shape);

}  // namespace sinew
