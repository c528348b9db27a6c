#include "assets/fields.hpp"
#include "control/command.hpp"
#include "control/outputs.hpp"
#include "io/path_text.hpp"

namespace crumple::control {
namespace {

struct CaptureParams {
    std::string path;
    CaptureOptions options;
    bool force = false;

    static Type table() {
        using T = CaptureParams;
        return record<T>("", path_row<&T::path>("The PNG file to write."), fields_of<&T::options>(),
                         force_row<&T::force>());
    }
};

struct CaptureResult {
    std::string path;
    std::uint32_t width = 0, height = 0;

    static Type table() {
        using T = CaptureResult;
        return record<T>("", field<&T::path>("path", "The file that was written.").file(),
                         field<&T::width>("width", "pixels", unbounded, "Of the picture."),
                         field<&T::height>("height", "pixels", unbounded, "Of the picture."));
    }
};

Result<CaptureResult> capture(Session& session, const CaptureParams& params) {
    CRUMPLE_TRY_ASSIGN(const Image image, session.capture(params.options));
    const OutputGuard guard(output_rules(session, "capture", params.force));
    if (const Status status = save_png(image, to_path(params.path)); !status) {
        return about("path", status.error());
    }
    return CaptureResult{params.path, image.width, image.height};
}

struct ModelParams {
    std::string path;

    static Type table() {
        return record<ModelParams>(
            "", path_row<&ModelParams::path>("A glTF, GLB, OBJ or STL file, or a name such as builtin:car_body."));
    }
};

struct ModelResult {
    ModelInfo info;
    std::vector<std::string> warnings;

    static Type table() {
        using T = ModelResult;
        return record<T>("", fields_of<&T::info>(),
                         field<&T::warnings>("warnings", "What loading had to do without, such as a missing texture."));
    }
};

Result<ModelResult> info(Session&, const ModelParams& params) {
    const Result<Model> model = load_model(to_path(params.path));
    if (!model) {
        return about("path", model.error());
    }
    return ModelResult{model_info(*model), model->warnings};
}

struct TireParams {
    std::string file;
    TireConditions conditions;

    static Type table() {
        using T = TireParams;
        return record<T>("", field<&T::file>("file", "A .tir file.").required().file(), fields_of<&T::conditions>());
    }
};

Result<TireForces> evaluate_tire(Session&, const TireParams& params) {
    const Result<TireForces> forces = evaluate_tire(to_path(params.file), params.conditions);
    return forces || forces.error().code == ErrorCode::range ? forces : about("file", forces.error());
}

} // namespace

CommandGroup asset_commands() {
    return {"Pictures and files",
            {command<capture>("space3d.capture", Effect::writes_file, "Draws the world into a PNG file."),
             command<info>("space3d.model.info", Effect::reads, "Measures a model, without adding it to the world."),
             command<evaluate_tire>(
                 "space3d.tire.evaluate", Effect::reads,
                 "Gives a tyre file's steady forces, in its own axes: x forward, y to the left, z up.")}};
}

} // namespace crumple::control
