// Writes the OBJ files of this folder: sinew_generate_models FOLDER
#include <iostream>
#include <sinew/error.hpp>
#include <sinew/internal/whole_file.hpp>

#include "models/models.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: sinew_generate_models FOLDER\n";
        return 2;
    }
    try {
        for (sinew::NamedMesh& model : sinew::models::all()) {
            // A tenth of a millimetre keeps the files small.
            for (sinew::Vec3& vertex : model.mesh.vertices) vertex = glm::round(vertex * 1e4) / 1e4;
            const std::filesystem::path file = std::filesystem::path(argv[1]) / (model.name + ".obj");
            sinew::writeFileWhole(file, "# Made by models/generate.cpp\n" + sinew::objText({&model, 1}));
        }
    } catch (const sinew::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
