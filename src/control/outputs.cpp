#include "control/outputs.hpp"

#include "io/path_text.hpp"
#include "io/paths.hpp"

namespace crumple::control {
namespace {

// The world may have read a model before there was a session, so the session reads it once for itself.
const Paths& with_links(Session& session, const std::string& name) {
    const auto [known, is_new] = session.linked_files.try_emplace(name);
    if (is_new) {
        const InputWatch watch;
        static_cast<void>(load_model(to_path(name)));
        known->second = watch.files();
        known->second.emplace(name);
    }
    return known->second;
}

Paths files_in_use(Session& session) {
    Paths files = session.inputs;
    for (const Entity entity : session.world->entities()) {
        Components components = *session.world->components(entity);
        for (const std::string* name : file_names(components)) {
            if (names_a_file(*name)) {
                const Paths& read = with_links(session, *name);
                files.insert(read.begin(), read.end());
            }
        }
    }
    return files;
}

} // namespace

OutputRules output_rules(Session& session, std::string_view writer, bool force) {
    return {writer, force || session.force, R"("force": true)", [&session] { return files_in_use(session); }};
}

} // namespace crumple::control
