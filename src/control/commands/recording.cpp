#include "control/command.hpp"
#include "control/outputs.hpp"
#include "io/path_text.hpp"
#include "tools/recording/fields.hpp"

#include <fmt/format.h>

namespace crumple::control {
namespace {

struct RecordResult {
    std::uint64_t samples = 0;
    float duration = 0;
    bool full = false;

    static Type table() {
        using T = RecordResult;
        return record<T>("", field<&T::samples>("samples", "How many have been taken."),
                         field<&T::duration>("duration", "s", unbounded, "From the first to the last."),
                         field<&T::full>("full", "Whether it has stopped by itself, at its limit of 512 MiB."));
    }
};

Result<RecordResult> status_of(const Session& session) {
    if (!session.recording) {
        return fail(ErrorCode::unsupported, "",
                    "nothing has been recorded: space3d.record.start comes before the steps");
    }
    const Recorder& recorder = session.recording->recorder;
    return RecordResult{recorder.samples(), static_cast<float>(recorder.duration()), session.recording->is_full};
}

Status start(Session& session, const RecorderOptions& options) {
    const World& world = *session.world;
    for (std::size_t i = 0; const Entity entity : options.telemetry_of) {
        if (!world.telemetry(entity) && !world.vessel_info(entity)) {
            return fail(ErrorCode::component, fmt::format("telemetry_of[{}]", i), "is neither a vehicle nor a vessel");
        }
        ++i;
    }
    CRUMPLE_TRY_ASSIGN(Recorder recorder, Recorder::create(options));
    CRUMPLE_TRY(recorder.add(*session.world));
    session.recording = ActiveRecording{std::move(recorder)};
    return {};
}

Result<RecordResult> stop(Session& session, const Empty&) {
    if (session.recording) {
        session.recording->is_stopped = true;
    }
    return status_of(session);
}

struct SaveParams {
    std::string path;
    bool force = false;

    static Type table() {
        return record<SaveParams>("", path_row<&SaveParams::path>("The file to write."),
                                  force_row<&SaveParams::force>());
    }
};

template <auto Save> Result<RecordResult> save(Session& session, const SaveParams& params) {
    CRUMPLE_TRY_ASSIGN(const RecordResult result, status_of(session));
    const OutputGuard guard(output_rules(session, "record", params.force));
    if (const Status saved = (session.recording->recorder.*Save)(to_path(params.path)); !saved) {
        return saved.error().code == ErrorCode::file ? about("path", saved.error()) : saved.error();
    }
    return result;
}

} // namespace

CommandGroup recording_commands() {
    return {
        "Recording",
        {command<start>("space3d.record.start", Effect::changes_session,
                        "Records from now on, for an animation and for telemetry, in place of any earlier recording."),
         command<stop>("space3d.record.stop", Effect::changes_session,
                       "Takes no more samples, and keeps those it has."),
         command<save<&Recorder::save_glb>>("space3d.record.save_glb", Effect::writes_file,
                                            "Writes the recording as an animated glTF, with poses and deformation."),
         command<save<&Recorder::save_csv>>("space3d.record.save_csv", Effect::writes_file,
                                            "Writes the recorded telemetry, with a row for each vehicle or vessel "
                                            "at each sample.")}};
}

} // namespace crumple::control
