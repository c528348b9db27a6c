#include "control/scene_settings.hpp"

#include "control/codec.hpp"
#include "world/fields.hpp"

namespace crumple::control {
namespace {

Json every_setting(const WorldConfig& config) { return encoded({}, config, Unset::null); }

} // namespace

SceneSettings::SceneSettings(const WorldConfig& own, const WorldConfig& loaded) {
    const Json before = every_setting(own);
    const Json after = every_setting(loaded);
    for (const Json& setting : before.items) {
        if (std::string value = to_line(*after.find(setting.key)); value != to_line(setting)) {
            changes_.push_back({setting, std::move(value)});
        }
    }
}

Result<WorldConfig> SceneSettings::own(const WorldConfig& present) const {
    const Json now = every_setting(present);
    Json undo = Json::object();
    for (const auto& [setting, loaded] : changes_) {
        if (to_line(*now.find(setting.key)) == loaded) {
            undo.add(setting.key, setting);
        }
    }
    return patched({}, undo, present);
}

void SceneSettings::release(const Json& patch) {
    std::erase_if(changes_, [&](const Change& change) { return patch.find(change.own.key) != nullptr; });
}

} // namespace crumple::control
