// The command line: reads the arguments, calls one command, and turns its outcome into an exit code.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

#include "commands/console.hpp"
#include "commands/inspect.hpp"
#include "commands/render.hpp"
#include "commands/run.hpp"
#include "demos/demo.hpp"
#include "media/clip_writer.hpp"
#include "window/window.hpp"

namespace sinew {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongCommandLine = 2;
constexpr std::uint64_t kMaxSteps = 1'000'000'000'000;

/// An option whose text goes through `parse`. An `Error` from that means that the command line is wrong.
CLI::Option* addParsed(CLI::App& command, const std::string& name, auto& target, const auto& parse,
                       const std::string& help) {
    const auto assign = [name, &target, parse](const std::string& text) {
        try {
            target = parse(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return command.add_option_function<std::string>(name, assign, help);
}

/// Returns a parser for a decimal number in [low, high]. CLI11's own reads "010" as 8, and "-5" as a huge count.
template <typename Number>
auto between(Number low, Number high) {
    return [=](const std::string& text) {
        const std::optional value = numberFrom<Number>(text);
        if (value && *value >= low && *value <= high) return *value;
        std::ostringstream message;
        message << "must be a " << (std::is_integral_v<Number> ? "whole " : "") << "number from " << low << " to "
                << high << ", not \"" << text << '"';
        throw Error(message.str());
    };
}

/// CLI11 would read a path as a stream does, which treats spaces and quotes specially.
CLI::Option* addPath(CLI::App& command, const std::string& name, std::filesystem::path& path, const std::string& help) {
    const auto parse = [](const std::string& text) {
        if (text.empty()) throw Error("must name a file");
        return std::filesystem::path(text);
    };
    return addParsed(command, name, path, parse, help)->type_name("FILE");
}

/// A file to write, whose extension says what it is to hold. A stream needs none.
CLI::Option* addOutput(CLI::App& command, const std::string& name, std::filesystem::path& path,
                       std::vector<std::string_view> extensions, const std::string& help) {
    const auto parse = [extensions = std::move(extensions)](const std::string& text) {
        std::filesystem::path file(text);
        if (std::ranges::count(extensions, extensionOf(file)) > 0 ||
            (!text.empty() && !file.has_extension() && isStream(file)))
            return file;
        throw Error('"' + text + "\" must end in " + listed(extensions, " or "));
    };
    return addParsed(command, name, path, parse, help)->type_name("FILE");
}

template <typename Enum>
Enum named(const std::string& text) {
    const auto found = std::ranges::find(kEnumNames<Enum>, lowerCase(text));
    if (found == kEnumNames<Enum>.end())
        throw Error("must be " + listed(kEnumNames<Enum>, " or ") + ", not \"" + text + '"');
    return static_cast<Enum>(found - kEnumNames<Enum>.begin());
}

/// `options` are those of an import, or of `inspect`, which always keeps the real size.
void addMeshOptions(CLI::App& command, auto& options) {
    addPath(command, "--proxy", options.proxy, "A mesh that collides in the mesh's place (default: NAME.proxy.obj)");
    const auto parseUnits = [&](const std::string& text) -> std::optional<LengthUnit> {
        if (lowerCase(text) != "file") return named<LengthUnit>(text);
        if constexpr (requires { options.scale; }) options.scale = 1;
        return std::nullopt;
    };
    addParsed(command, "--units", options.units, parseUnits,
              "Keep the mesh's real size: m, cm, mm, in, or file for what it states")
        ->type_name("U");
    addParsed(command, "--up", options.up, named<UpAxis>,
              "The mesh's up axis: y, z or x (default: what it states, or y)")
        ->type_name("A");
}

/// The arguments that `run` and `render` share.
void addSceneAndSteps(CLI::App& command, auto& options, const std::string& everyHelp) {
    command.add_option("SCENE", options.scene, "A scene file, a bundle, a demo's name or a mesh file")
        ->type_name("")
        ->required();
    addParsed(command, "--steps", options.steps, between<std::uint64_t>(0, kMaxSteps), "How many steps to simulate")
        ->type_name("N")
        ->required();
    addParsed(command, "--every", options.every, between<std::uint64_t>(1, kMaxSteps), everyHelp)->type_name("K");
    addMeshOptions(command, options.import);
}

CLI::App* addRun(CLI::App& app, commands::RunOptions& options) {
    CLI::App& command = *app.add_subcommand("run", "Simulate a scene and print its states as JSON");
    addSceneAndSteps(command, options, "Also print steps 0, K, 2K...");
    addParsed(command, "--threads", options.threads, between(0, kMaxThreads), "Default: one for each core")
        ->type_name("T");
    addParsed(command, "--side", options.side, between<std::size_t>(1, 100), "Which scene of a side-by-side demo")
        ->type_name("N");
    command.add_flag("--contacts", options.contacts, "Print the contact points too");
    command.add_flag("--joints", options.joints, "Print what each joint carries too");
    command.add_flag("--events", options.events, "Print the pairs that began or ceased to touch too");
    addPath(command, "--save", options.save, "Write the last state as a scene file, or as a bundle: OUT.sinew");
    addOutput(command, "--record", options.record, {".glb"}, "Write the run as a glTF animation: OUT.glb");
    return &command;
}

CLI::App* addInspect(CLI::App& app, commands::InspectOptions& options) {
    CLI::App& command = *app.add_subcommand("inspect", "Report on a mesh and the body made from it");
    addPath(command, "MESH", options.mesh, "An OBJ, STL, PLY, glTF, GLB, FBX, COLLADA or 3MF file")->required();
    command.add_flag("--json", options.json, "Print the report as JSON");
    addMeshOptions(command, options);
    addParsed(command, "--detail", options.detail, between(0.0, 1.0), "Of a generated proxy, from 0 (one hull) to 1")
        ->type_name("D");
    addPath(command, "--write-proxy", options.writeProxy, "Write the proxy's convex parts as an OBJ file");
    return &command;
}

#if SINEW_VIEWER

CLI::App* addRender(CLI::App& app, commands::RenderOptions& options) {
    CLI::App& command = *app.add_subcommand("render", "Draw a scene to a picture or a clip, with no display");
    addSceneAndSteps(command, options, "Write steps 0, K, 2K... as OUT-0000.png, OUT-0001.png..., or to the clip");
    std::string overlays = "Any of:";
    for (const std::string_view name : kEnumNames<viewer::Overlay>) overlays.append(" ").append(name);
    addParsed(command, "--size", options.size, commands::parseImageSize, "Default: 1280x720")->type_name("WxH");
    addParsed(command, "--overlay", options.overlays, viewer::parseOverlays, overlays)
        ->type_name("A,B")
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',');
    addParsed(command, "--camera", options.camera, commands::parseCamera, "The eye, then the point that it looks at")
        ->type_name("X,Y,Z,X,Y,Z");
    command.add_flag("--see-through", options.seeThrough, "Show the overlays through the bodies");
    std::vector<std::string_view> extensions(viewer::kPictureExtensions.begin(), viewer::kPictureExtensions.end());
    extensions.insert(extensions.end(), viewer::kClipExtensions.begin(), viewer::kClipExtensions.end());
    addOutput(command, "-o,--output", options.output, extensions, "A PNG or JPEG picture, or a GIF or MP4 clip")
        ->required();
    options.showsProgress = isatty(STDERR_FILENO) != 0;
    return &command;
}

void draw(const commands::RenderOptions& options, const Feedback& feedback) { commands::render(options, feedback); }
void view(const viewer::WindowOptions& options) { viewer::openWindow(options); }

#else

[[noreturn]] void refuseGraphics() {
    throw Error("this sinew was built with -DSINEW_VIEWER=OFF, so it cannot draw; it has run, inspect and demos");
}

CLI::App* addRender(CLI::App& app, commands::RenderOptions&) {
    return app.add_subcommand("render", "Not in this build")->allow_extras();
}

void draw(const commands::RenderOptions&, const Feedback&) { refuseGraphics(); }
void view(const viewer::WindowOptions&) { refuseGraphics(); }

#endif

void addWindow(CLI::App& app, viewer::WindowOptions& options) {
    const auto open = [&](const std::vector<std::string>& files) { options.files.assign(files.begin(), files.end()); };
    app.add_option_function<std::vector<std::string>>("FILE", open, "Scene files, bundles and meshes to view")
        ->type_name("");
    addParsed(app, "--demo", options.demo, std::identity{}, "A demo to view")->type_name("NAME");
    addMeshOptions(app, options.import);
}

void listDemos() {
    std::string names;
    for (const viewer::Demo& demo : viewer::demos()) names += demo.name + '\n';
    commands::send(std::cout, names);
}

int dispatch(int argc, char** argv) {
    CLI::App app("Sinew, a 3D physics engine. With no command, it opens the viewer.", "sinew");
    app.set_version_flag("--version", "sinew " SINEW_VERSION);
    app.require_subcommand(0, 1);
    viewer::WindowOptions windowOptions;
    commands::RunOptions runOptions;
    commands::InspectOptions inspectOptions;
    commands::RenderOptions renderOptions;
    addWindow(app, windowOptions);
    const CLI::App* runCommand = addRun(app, runOptions);
    const CLI::App* inspectCommand = addInspect(app, inspectOptions);
    const CLI::App* renderCommand = addRender(app, renderOptions);
    const CLI::App* demosCommand = app.add_subcommand("demos", "Print the demos' names");

    const auto commandName = [&] {
        return app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    };
    try {
        app.parse(argc, argv);
        if (!commandName().empty() &&
            app.count("FILE") + app.count("--demo") + app.count("--proxy") + app.count("--units") + app.count("--up") >
                0) {
            throw CLI::ValidationError("the command must come before its files and options");
        }
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        std::cerr << "sinew: " << error.what() << "\nSee \"sinew " << commandName() << "--help\".\n";
        return kWrongCommandLine;
    }

    const Feedback feedback = commands::consoleFeedback(std::cerr);
    if (runCommand->parsed()) {
        commands::run(runOptions, std::cout, feedback);
    } else if (inspectCommand->parsed()) {
        commands::inspect(inspectOptions, std::cout, std::cerr);
    } else if (renderCommand->parsed()) {
        draw(renderOptions, feedback);
    } else if (demosCommand->parsed()) {
        listDemos();
    } else {
        view(windowOptions);
    }
    return 0;
}

}  // namespace
}  // namespace sinew

int main(int argc, char** argv) try {
#if defined(SIGPIPE) && defined(SIGXFSZ)
    // A closed pipe or a file-size limit then fails the write, which is handled, in place of killing the program.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    return sinew::dispatch(argc, argv);
} catch (const std::bad_alloc&) {
    std::cerr << "sinew: out of memory\n";
    return sinew::kFailed;
} catch (const std::exception& error) {
    std::cerr << "sinew: " << error.what() << '\n';
    return sinew::kFailed;
}
