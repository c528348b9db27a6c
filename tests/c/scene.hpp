// A world behind the C interface, and short ways to call it.
#pragma once

#include "support/expect.hpp"
#include "support/files.hpp"

#include <crumple/crumple.h>

#include <string>
#include <vector>

namespace crumple::test {

inline std::string last_error() { return std::string(crumple_error_path()) + ": " + crumple_error_message(); }

inline void ok(CrumpleStatus status) {
    if (status != CRUMPLE_OK) {
        throw std::runtime_error(last_error());
    }
}

inline testing::AssertionResult refused(CrumpleStatus status, CrumpleStatus expected, std::string_view path) {
    return testing::AssertionResult(status == expected && crumple_error_path() == path && *crumple_error_message() != 0)
           << crumple_status_name(status) << ' ' << last_error();
}

/// Asks a list for its length, and then for its items.
template <class T, class Call, class... Arguments> std::vector<T> list_of(Call call, Arguments... arguments) {
    std::uint32_t count = 0;
    ok(call(arguments..., nullptr, 0, &count));
    std::vector<T> items(count + 1);
    if constexpr (requires { items[0].size; }) {
        items[0].size = sizeof(T);
    }
    ok(call(arguments..., items.data(), count, &count));
    items.resize(count);
    return items;
}

inline std::string load_command() {
    return R"({"command": "space3d.load", "params": {"path": ")" +
           source_path("samples/car-crash.scene.json").string() + "\"}}";
}

/// Unless told otherwise, the sample's sedan 40 m from a wall.
struct CScene {
    CrumpleWorld world = 0;
    CrumpleEntity car = 0;

    explicit CScene(const std::string& commands = load_command(), const CrumpleWorldOptions* options = nullptr) {
        ok(crumple_create_world(options, &world));
        ok(crumple_command(world, commands.c_str(), nullptr));
        car = find("Car");
    }
    ~CScene() { crumple_destroy_world(world); }
    CScene(const CScene&) = delete;
    CScene& operator=(const CScene&) = delete;

    CrumpleEntity find(const char* name) const {
        CrumpleEntity entity = 0;
        ok(crumple_find_entity(world, name, &entity));
        return entity;
    }

    void drive(std::uint32_t frames, float steer = 0) const {
        const CrumpleInput input{.size = sizeof input, .throttle = 1, .steer = steer};
        ok(crumple_set_inputs(world, &car, 1, &input));
        ok(crumple_step(world, frames));
    }

    std::uint64_t hash() const {
        std::uint64_t value = 0;
        ok(crumple_get_hash(world, &value));
        return value;
    }

    /// What a bulk call gives for the car.
    template <class T> T of_car(CrumpleStatus (*call)(CrumpleWorld, const CrumpleEntity*, std::uint32_t, T*)) const {
        T value{.size = sizeof(T)};
        ok(call(world, &car, 1, &value));
        return value;
    }
};

} // namespace crumple::test
