// One tetrahedron in each mesh format, for tests to vary. Its corners are the origin, and 1, 2 and 3 along x, y and z.
#pragma once

#include <array>
#include <bit>
#include <nlohmann/json.hpp>
#include <sinew/internal/shapes.hpp>

#include "io/zip.hpp"

namespace sinew::test {

inline constexpr std::array<std::array<float, 3>, 4> kTetraCorners{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
inline constexpr std::array<std::array<std::uint16_t, 3>, 4> kTetraFaces{{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

template <class Value>
std::string bytesOf(const Value& value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Value)>>(value);
    return {bytes.begin(), bytes.end()};
}

/// An uncompressed TGA picture, one texel high. Each texel is red, green, blue and alpha.
inline std::string tgaOf(std::initializer_list<std::array<std::uint8_t, 4>> texels) {
    std::string bytes = bytesOf(std::array<std::uint8_t, 18>{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                                             static_cast<std::uint8_t>(texels.size()), 0, 1, 0, 32, 8});
    for (const auto& [red, green, blue, alpha] : texels) bytes += bytesOf(std::array{blue, green, red, alpha});
    return bytes;
}

inline const std::string kWhiteTga = tgaOf({{255, 255, 255, 255}});

inline std::string binaryStl(std::string header = "part", std::uint16_t color = 0) {
    header.resize(80, ' ');
    header += bytesOf(std::uint32_t{4});
    for (const auto& [a, b, c] : kTetraFaces)
        header += bytesOf(std::array{kTetraCorners[0], kTetraCorners[a], kTetraCorners[b], kTetraCorners[c]}) +
                  bytesOf(color);
    return header;
}

inline std::string binaryPly(std::endian order) {
    std::string bytes = std::string("ply\nformat binary_") + (order == std::endian::big ? "big" : "little") +
                        "_endian 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n"
                        "element face 4\nproperty list uchar ushort vertex_index\nend_header\n";
    const auto add = [&](const std::string& number) {
        bytes += order == std::endian::native ? number : std::string(number.rbegin(), number.rend());
    };
    for (const auto& corner : kTetraCorners) {
        for (const double coordinate : corner) add(bytesOf(coordinate));
    }
    for (const auto& face : kTetraFaces) {
        bytes += '\3';
        for (const std::uint16_t index : face) add(bytesOf(index));
    }
    return bytes;
}

inline std::string threeMfOf(const std::string& model, std::map<std::string, std::string> others = {}) {
    others["3D/3dmodel.model"] = model;
    return zipped(others);
}

/// Its texture coordinates are x and y, from the top as glTF has them.
inline std::string gltfBuffer() { return bytesOf(kTetraCorners) + bytesOf(kTetraFaces) + kWhiteTga; }

inline nlohmann::json gltfDocument() {
    nlohmann::json document = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"},
                      {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 24},
                        {"buffer": 0, "byteOffset": 72, "byteLength": 22}]})");
    document["buffers"][0]["byteLength"] = gltfBuffer().size();
    return document;
}

inline std::string glbOf(const nlohmann::json& document) {
    std::string chunks;
    for (auto [bytes, kind, padding] :
         {std::tuple(document.dump(), "JSON", ' '), std::tuple(gltfBuffer(), "BIN", '\0')}) {
        bytes.append((4 - bytes.size() % 4) % 4, padding);
        chunks.append(bytesOf(static_cast<std::uint32_t>(bytes.size()))).append(kind, 4).append(bytes);
    }
    return "glTF" + bytesOf(std::array{2U, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

/// In centimetres, with z up.
inline const std::string kCollada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="12">0 0 0 1 0 0 0 2 0 0 0 3</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>
)";

/// Likewise.
inline const std::string kFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UnitScaleFactor", "double", "Number", "",1
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *12 {
   a: 0,0,0,1,0,0,0,2,0,0,0,3
  }
  PolygonVertexIndex: *12 {
   a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
  }
 }
 Model: 2, "Model::part", "Mesh" {
  Version: 232
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
}
)";

}  // namespace sinew::test
