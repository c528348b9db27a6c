// crumple._core: a world that threads can share, with its commands and its arrays. crumple.World is its public face.
#include "buffers.hpp"
#include "control/command.hpp"
#include "control/scalars.hpp"
#include "core/simd_names.hpp"
#include "inputs.hpp"
#include "io/paths.hpp"
#include "readings.hpp"
#include "values.hpp"

#include <crumple/render.hpp>

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

namespace crumple::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

/// The members of `Records`.
using Packed = std::tuple<nb::object, std::string_view, std::string_view, std::size_t>;

/// How long Ctrl-C and other threads wait for a call that takes many steps.
constexpr std::chrono::milliseconds longest_turn{50};

Packed packed(Records records) {
    return {to_buffer(std::move(records.bytes)), records.table, records.wheel_table, records.wheels};
}

std::vector<Entity> to_entities(nb::handle array) {
    const auto ids = from_buffer<std::int64_t>(array);
    std::vector<Entity> entities(ids.size());
    std::ranges::transform(ids, entities.begin(), from_id);
    return entities;
}

/// All worlds share one renderer, which takes a second to start. It is never destroyed: at exit, its driver may be
/// gone first.
Result<Image> draw(World& world, const CaptureOptions& options) {
    static std::mutex mutex;
    static auto* const renderer = new std::optional<Renderer>();
    const std::scoped_lock lock(mutex);
    if (!*renderer) {
        CRUMPLE_TRY_ASSIGN(*renderer, Renderer::create());
    }
    return (*renderer)->capture(world, options);
}

Result<World> make_world(const Json& threads, const Json& simd) {
    CRUMPLE_TRY_ASSIGN(const auto count, within("threads", control::decoded<std::uint32_t>({}, threads)));
    CRUMPLE_TRY_ASSIGN(const std::size_t target,
                       within("simd", control::to_index(simd.text, simd_names, ErrorCode::range, "target")));
    return World::create({}, {count, static_cast<Simd>(target)});
}

/// Releases the GIL for its lifetime.
class Released {
public:
    Released() = default;
    Released(const Released&) = delete;
    Released& operator=(const Released&) = delete;

    ~Released() {
        try {
            PyEval_RestoreThread(state_);
        } catch (...) {
            // Before 3.14, an interpreter that is exiting ends a daemon thread here by unwinding it, which would abort
            // the process. It waits for the end instead, as later ones do.
            for (;;) {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        }
    }

private:
    PyThreadState* state_ = PyEval_SaveThread();
};

class SharedWorld {
public:
    SharedWorld(nb::handle threads, nb::handle simd, bool keep_log)
        : world_(or_raise(make_world(or_raise(within("threads", from_python(threads))),
                                     or_raise(within("simd", from_python(simd)))))),
          session_(world_, {.capture = draw, .keep_log = keep_log}) {}

    nb::object command(const std::string& name, nb::handle params) {
        const control::Call call{name, or_raise(from_python(params))};
        return to_python(in_turn([&] { return control::run(session_, call); }));
    }

    Packed step(nb::handle frames) {
        Json json = Json::object();
        json.add("frames", or_raise(within("frames", from_python(frames))));
        std::uint32_t left = or_raise(control::decoded<control::StepParams>({}, json)).frames;
        std::vector<Event> events;
        while (left > 0) {
            in_turn([&] { return step_a_while(left, events); });
            if (PyErr_CheckSignals() != 0) {
                throw nb::python_error();
            }
        }
        return packed(to_records(events));
    }

    void set_inputs(nb::handle ids, const nb::dict& arrays) {
        const std::vector<Entity> vehicles = to_entities(ids);
        std::vector<Control> controls;
        controls.reserve(arrays.size());
        for (const auto& [name, values] : arrays) {
            controls.push_back({nb::cast<std::string>(name), from_buffer<double>(values)});
        }
        in_turn([&] { return python::set_inputs(session_, vehicles, controls); });
    }

    template <auto Read, class... Options> Packed read(nb::handle ids, Options... options) {
        const std::vector<Entity> entities = to_entities(ids);
        return packed(in_turn([&] { return Read(world_, entities, options...); }));
    }

    std::pair<Packed, nb::object> mesh(nb::handle ids) {
        const std::vector<Entity> entities = to_entities(ids);
        Surfaces surfaces = in_turn([&] { return read_meshes(world_, entities); });
        return {packed(std::move(surfaces.vertices)), to_buffer(std::move(surfaces.indices))};
    }

    std::pair<nb::object, std::uint32_t> picture(nb::handle params) {
        const Json json = or_raise(from_python(params));
        Image image = in_turn([&]() -> Result<Image> {
            CRUMPLE_TRY_ASSIGN(const auto options, control::decoded<CaptureOptions>(session_.context(), json));
            return session_.capture(options);
        });
        return {to_buffer(std::move(image.pixels)), image.width};
    }

    nb::object ids(nb::handle entities) {
        const Json list = or_raise(within("entities", from_python(entities)));
        return to_buffer(in_turn([&]() -> Result<std::vector<std::int64_t>> {
            const control::Context context = session_.context();
            std::vector<std::int64_t> found;
            for (const Json& name_or_id : list.items) {
                const Result<Entity> entity = context.find_entity(name_or_id);
                if (!entity) {
                    return about_entity(found.size(), entity.error());
                }
                found.push_back(to_id(*entity));
            }
            return found;
        }));
    }

    std::uint64_t frame() {
        return in_turn([&] { return Result<std::uint64_t>(world_.frame()); });
    }

    // A pickle has no folder of its own, so it carries the working folder, masked.
    nb::tuple save() {
        return nb::make_tuple(to_buffer(in_turn([&] { return world_.save_bytes(); })),
                              with_masks(real_folder("")).string());
    }

    nb::object restore(const std::string& data, const std::string& folder) {
        const control::Call call{"space3d.restore", Json::object().add("data", Json::string(data))};
        return to_python(in_turn([&] {
            const std::filesystem::path before = std::exchange(session_.folder, folder);
            Result<Json> result = control::run(session_, call);
            session_.folder = before;
            return result;
        }));
    }

    nb::object own_settings() {
        return to_python(in_turn([&]() -> Result<Json> {
            CRUMPLE_TRY_ASSIGN(const WorldConfig own, session_.scene_settings.own(world_.config()));
            return control::encoded({}, own);
        }));
    }

private:
    /// Works alone on the world, without the GIL. Nobody waits for either lock while holding the other.
    template <class Work, class Outcome = std::invoke_result_t<Work>>
    decltype(or_raise(std::declval<Outcome>())) in_turn(const Work& work) {
        return or_raise([&] {
            const Released released;
            const std::scoped_lock lock(mutex_);
            return work();
        }());
    }

    /// `space3d.step`, which also adds to `events`, and stops when its turn is over.
    Status step_a_while(std::uint32_t& left, std::vector<Event>& events) {
        const auto end = std::chrono::steady_clock::now() + longest_turn;
        do {
            CRUMPLE_TRY(world_.step());
            const std::span<const Event> happened = world_.events();
            events.insert(events.end(), happened.begin(), happened.end());
            session_.after_step();
        } while (--left > 0 && std::chrono::steady_clock::now() < end);
        return {};
    }

    std::mutex mutex_;
    World world_;
    control::Session session_;
};

using Parameters = std::vector<std::tuple<std::string_view, std::string_view, std::string_view>>;

void add_parameters(const Type& type, Parameters& parameters) {
    for (const Field& row : type.fields) {
        if (row.name.empty()) {
            add_parameters(control::unwrapped(row.type()), parameters);
        } else {
            parameters.emplace_back(row.name, row.unit, row.help);
        }
    }
}

std::vector<std::tuple<std::string_view, std::string_view, Parameters>> commands() {
    decltype(commands()) all;
    for (const control::CommandGroup& group : control::command_groups()) {
        for (const control::Command& each : group.commands) {
            add_parameters(each.params(), std::get<Parameters>(all.emplace_back(each.name, each.help, Parameters())));
        }
    }
    return all;
}

std::pair<std::vector<std::tuple<std::string, std::string, std::size_t>>, std::size_t> layout(std::string_view table) {
    decltype(layout(table)) described{{}, layout_of(table).size()};
    for (const auto& [name, format, offset] : layout_of(table).columns()) {
        described.first.emplace_back(name, format, offset);
    }
    return described;
}

void define(nb::module_& module) {
    // A thread that is still stepping at exit keeps its world, which is no leak.
    nb::set_leak_warnings(false);
    define_buffer(module);
    module.def("version", [] { return CRUMPLE_VERSION; });
    module.def("commands", commands, "Each command's name and help, and its parameters' names, units and help.");
    module.def("layout", layout, "table"_a, "Each column's name, format and offset, and the size of a record.");
    nb::class_<SharedWorld>(module, "World")
        .def(nb::init<nb::handle, nb::handle, bool>(), "threads"_a.none(), "simd"_a.none(), "keep_log"_a)
        .def("command", &SharedWorld::command, "name"_a, "params"_a)
        .def("step", &SharedWorld::step, "frames"_a.none())
        .def("set_inputs", &SharedWorld::set_inputs, "ids"_a, "controls"_a)
        .def("poses", &SharedWorld::read<read_poses, float>, "ids"_a, "lag"_a)
        .def("states", &SharedWorld::read<read_states>, "ids"_a)
        .def("health", &SharedWorld::read<read_health>, "ids"_a)
        .def("telemetry", &SharedWorld::read<read_telemetry, bool>, "ids"_a, "wheels"_a)
        .def("mesh", &SharedWorld::mesh, "ids"_a)
        .def("picture", &SharedWorld::picture, "params"_a)
        .def("ids", &SharedWorld::ids, "entities"_a)
        .def("frame", &SharedWorld::frame)
        .def("own_settings", &SharedWorld::own_settings)
        .def("save", &SharedWorld::save)
        .def("restore", &SharedWorld::restore, "data"_a, "folder"_a);
}

} // namespace
} // namespace crumple::python

NB_MODULE(_core, module) { crumple::python::define(module); } // NOLINT: nanobind's macro
