#include "tuning.hpp"

#include "core/error.hpp"
#include "io/file.hpp"
#include "io/json.hpp"

#include <crumple/property.hpp>
#include <crumple/scene.hpp>

#include <algorithm>

namespace crumple::play {
namespace {

template <class Visit> void for_each_tunable(const Visit& visit) {
    visit(&Components::vehicle);
    visit(&Components::car_drive);
    visit(&Components::vessel);
    visit(&Components::damage);
    visit(&Components::soft_body);
    visit(&Components::deformation);
}

bool is_same(Components a, Components b) { return Property(a).hash() == Property(b).hash(); }

Components tunable(const World& world, Entity entity) {
    Components some;
    if (const Result<Components> all = world.components(entity)) {
        for_each_tunable([&](auto member) { some.*member = (*all).*member; });
    }
    return some;
}

/// It sets only what differs, since setting a component starts it afresh.
Status apply(World& world, Entity entity, const Components& wanted) {
    const Components present = tunable(world, entity);
    Components changed;
    int count = 0;
    for_each_tunable([&](auto member) {
        Components with_wanted = present;
        with_wanted.*member = wanted.*member;
        if (present.*member && wanted.*member && !is_same(present, with_wanted)) {
            changed.*member = wanted.*member;
            ++count;
        }
    });
    // Tuning keeps the engine and the wheels turning, but cannot change the chassis.
    if (count == 0 || (count == 1 && changed.vehicle && world.tune(entity, *changed.vehicle->overrides))) {
        return {};
    }
    return world.set(entity, changed);
}

} // namespace

Components Tuning::current(const World& world, Entity entity) const {
    const auto entry = entries_.find(entity);
    return entry != entries_.end() ? entry->second.wanted : tunable(world, entity);
}

Components Tuning::saved(const World& world, Entity entity) const {
    const auto entry = entries_.find(entity);
    return entry != entries_.end() ? entry->second.saved : tunable(world, entity);
}

bool Tuning::is_saved() const {
    return std::ranges::all_of(entries_,
                               [](const auto& entry) { return is_same(entry.second.saved, entry.second.wanted); });
}

Status Tuning::change(World& world, Entity entity, const Components& wanted) {
    CRUMPLE_TRY_ASSIGN(std::string name, world.name(entity));
    Components before = saved(world, entity);
    CRUMPLE_TRY(apply(world, entity, wanted));
    entries_[entity] = {std::move(name), std::move(before), wanted};
    return {};
}

Status Tuning::reapply(World& world) const {
    for (const auto& [entity, entry] : entries_) {
        CRUMPLE_TRY(apply(world, entity, entry.wanted));
    }
    return {};
}

Result<std::vector<std::string>> Tuning::save(const std::filesystem::path& scene) {
    CRUMPLE_TRY_ASSIGN(std::string text, read_file(scene));
    std::vector<std::string> left_out;
    bool has_saved = false;
    for (const auto& [entity, entry] : entries_) {
        if (is_same(entry.saved, entry.wanted)) {
            continue;
        }
        const Result<std::string> edited = edit_scene(text, scene.parent_path(), entry.name, entry.saved, entry.wanted);
        if (edited) {
            text = *edited;
            has_saved = true;
        } else if (edited.error().code == ErrorCode::unknown_entity) {
            left_out.push_back(entry.name);
        } else {
            return in_file(scene, edited.error());
        }
    }
    if (!has_saved && !left_out.empty()) {
        return in_file(scene, fail(ErrorCode::unknown_entity, "", "has no '{}' to save into", left_out[0]));
    }
    CRUMPLE_TRY(write_file(scene, text));
    for (auto& [entity, entry] : entries_) {
        if (std::ranges::count(left_out, entry.name) == 0) {
            entry.saved = entry.wanted;
        }
    }
    return left_out;
}

} // namespace crumple::play
