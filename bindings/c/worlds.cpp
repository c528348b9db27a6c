// A world as a whole: its life, its commands, its time and its snapshots.
#include "worlds.hpp"

#include "control/command.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"

#include <exception>
#include <shared_mutex>

namespace crumple::c {
namespace {

using State = WorldObject::State;

class HostJobs final : public Executor {
public:
    explicit HostJobs(const CrumpleWorldOptions& options) : options_(options) {}

    std::uint32_t concurrency() const override { return std::max(options_.threads, 1U); }

    void run(std::uint32_t count, void (*task)(void*), void* context) override {
        Batch batch{task, context};
        options_.run_tasks(options_.context, count, run_task, &batch);
        if (batch.thrown) {
            std::rethrow_exception(batch.thrown);
        }
    }

private:
    struct Batch {
        void (*task)(void*);
        void* context;
        std::atomic<bool> has_thrown = false;
        std::exception_ptr thrown;
    };

    /// An exception must not unwind through the host's frames.
    static void run_task(void* context) {
        Batch& batch = *static_cast<Batch*>(context);
        try {
            batch.task(batch.context);
        } catch (...) {
            if (!batch.has_thrown.exchange(true)) {
                batch.thrown = std::current_exception();
            }
        }
    }

    CrumpleWorldOptions options_;
};

struct SnapshotObject {
    static constexpr std::string_view kind = "snapshot";
    std::shared_mutex mutex; ///< Worlds on several threads may restore it at once.
    Snapshot snapshot;
    control::SceneSettings scene_settings;
};

Result<CrumpleWorld> create_world(const CrumpleWorldOptions& options) {
    if (options.simd < CRUMPLE_SIMD_BEST || options.simd > CRUMPLE_SIMD_WASM) {
        return fail(ErrorCode::range, "simd", "must be a CRUMPLE_SIMD_ constant, not {}", options.simd);
    }
    ControlOptions control{.keep_log = options.keep_log != 0};
    if (options.root) {
        if (std::error_code ignored; !std::filesystem::is_directory(to_path(options.root), ignored)) {
            return fail(ErrorCode::file, "root", "there is no folder '{}'", options.root);
        }
        // It stays the same folder when the host's working folder changes.
        control.root = real_folder(to_path(options.root));
    }
    std::unique_ptr<Executor> jobs = options.run_tasks ? std::make_unique<HostJobs>(options) : nullptr;
    const Execution execution{std::max(options.threads, 1U), static_cast<Simd>(options.simd), jobs.get()};
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, execution));
    return Handles<WorldObject>::add(
        std::make_shared<WorldObject>(std::move(jobs), std::move(world), std::move(control)));
}

Error busy() { return fail(code_of(CRUMPLE_E_BUSY), "world", "is in use by another thread, or this is its callback"); }

ErrorCode code_named(std::string_view name) {
    for (CrumpleStatus status = CRUMPLE_E_JSON; status < CRUMPLE_E_HANDLE; ++status) {
        if (to_string(code_of(status)) == name) {
            return code_of(status);
        }
    }
    return ErrorCode::unsupported;
}

Status first_refusal(std::string_view replies) {
    while (!replies.empty()) {
        const std::string_view line = replies.substr(0, replies.find('\n'));
        if (line.substr(0, line.find(',')).ends_with("false")) {
            CRUMPLE_TRY_ASSIGN(const Json reply, parse_json(std::string(line)));
            const Json& error = *reply.find("error");
            return Error{code_named(error.find("code")->text), error.find("path")->text, error.find("message")->text};
        }
        replies.remove_prefix(line.size() + 1);
    }
    return {};
}

} // namespace

void WorldObject::forget_events() {
    events.clear();
    withdrawn_events.clear();
}

void WorldObject::after_step() {
    events_origin = world.origin();
    std::ranges::copy(world.events(), std::back_inserter(events));
    std::ranges::copy(world.withdrawn_events(), std::back_inserter(withdrawn_events));
    // The session would look up names for them, and keep them for a command that may never come.
    world.clear_events();
    control::Access::of(controller).after_step();
}

Result<std::shared_ptr<WorldObject>> claim(CrumpleWorld handle) {
    CRUMPLE_TRY_ASSIGN(std::shared_ptr<WorldObject> self, Handles<WorldObject>::find(handle));
    State found = State::idle;
    if (self->state.compare_exchange_strong(found, State::busy)) {
        return self;
    }
    if (found == State::abandoned) {
        return fail(code_of(CRUMPLE_E_ABANDONED), "world", "was left half changed by an earlier call; destroy it");
    }
    return busy();
}

} // namespace crumple::c

using namespace crumple;
using namespace crumple::c;

CrumpleStatus crumple_create_world(const CrumpleWorldOptions* options, CrumpleWorld* world) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY(give(CrumpleWorld{}, world, "world"));
        CRUMPLE_TRY_ASSIGN(const auto given, options ? read_struct(options, "options") : CrumpleWorldOptions{});
        CRUMPLE_TRY_ASSIGN(*world, within("options", create_world(given)));
        return {};
    });
}

CrumpleStatus crumple_destroy_world(CrumpleWorld world) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY_ASSIGN(const std::shared_ptr<WorldObject> self, Handles<WorldObject>::find(world));
        // It stays busy, which rejects any thread that has already looked it up.
        State found = State::idle;
        if (!self->state.compare_exchange_strong(found, State::busy) && found == State::busy) {
            return busy();
        }
        return Handles<WorldObject>::remove(world);
    });
}

CrumpleStatus crumple_command(CrumpleWorld world, const char* commands, const char** replies) {
    const char* given = "";
    const CrumpleStatus status = with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(check_pointer(commands, "commands"));
        self.replies = self.controller.run(commands);
        given = self.replies.c_str();
        return first_refusal(self.replies);
    });
    if (replies) {
        *replies = given;
    }
    return status;
}

CrumpleStatus crumple_step(CrumpleWorld world, uint32_t frames) {
    return with_world(world, [&](WorldObject& self) -> Status {
        self.forget_events();
        for (std::uint32_t i = 0; i < frames; ++i) {
            CRUMPLE_TRY(self.world.step());
            self.after_step();
        }
        return {};
    });
}

CrumpleStatus crumple_get_frame(CrumpleWorld world, uint64_t* frame) {
    return with_world(world, [&](WorldObject& self) { return give(self.world.frame(), frame, "frame"); });
}

CrumpleStatus crumple_get_hash(CrumpleWorld world, uint64_t* hash) {
    return with_world(world, [&](WorldObject& self) { return give(self.world.hash(), hash, "hash"); });
}

CrumpleStatus crumple_get_profile(CrumpleWorld world, CrumpleStage* stages, uint32_t capacity, uint32_t* count) {
    const List list{stages, capacity, count, "stages"};
    return with_world(world, [&](WorldObject& self) {
        self.stages = self.world.profile();
        return list.write(self.stages, [](const Stage& stage) {
            return CrumpleStage{.count = stage.count, .name = stage.name.c_str(), .seconds = stage.seconds};
        });
    });
}

CrumpleStatus crumple_get_origin(CrumpleWorld world, CrumpleDVec3* origin) {
    return with_world(world,
                      [&](WorldObject& self) { return give(as<CrumpleDVec3>(self.world.origin()), origin, "origin"); });
}

CrumpleStatus crumple_move_origin(CrumpleWorld world, const CrumpleDVec3* origin) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(check_pointer(origin, "origin"));
        CRUMPLE_TRY(within("origin", validate(as<DVec3>(*origin))));
        const Json params = Json::object().add("origin", control::encoded({}, as<DVec3>(*origin)));
        CRUMPLE_TRY(control::run(control::Access::of(self.controller), {"space3d.move_origin", params}));
        return {};
    });
}

CrumpleStatus crumple_find_entity(CrumpleWorld world, const char* name, CrumpleEntity* entity) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(check_pointer(name, "name"));
        CRUMPLE_TRY_ASSIGN(const Entity found, self.world.find(name));
        return give(to_c(found), entity, "entity");
    });
}

CrumpleStatus crumple_get_name(CrumpleWorld world, CrumpleEntity entity, const char** name) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(self.name, self.world.name(entity_of(entity)));
        return give(self.name.c_str(), name, "name");
    });
}

CrumpleStatus crumple_get_entities(CrumpleWorld world, CrumpleEntity* entities, uint32_t capacity, uint32_t* count) {
    const List list{entities, capacity, count, "entities"};
    return with_world(world, [&](WorldObject& self) {
        return list.write(self.world.entities(), [](Entity entity) { return to_c(entity); });
    });
}

CrumpleStatus crumple_create_snapshot(CrumpleSnapshot* snapshot) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY(check_pointer(snapshot, "snapshot"));
        *snapshot = Handles<SnapshotObject>::add(std::make_shared<SnapshotObject>());
        return {};
    });
}

CrumpleStatus crumple_destroy_snapshot(CrumpleSnapshot snapshot) {
    return guarded([&] { return Handles<SnapshotObject>::remove(snapshot); });
}

CrumpleStatus crumple_save(CrumpleWorld world, CrumpleSnapshot snapshot) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const auto kept, Handles<SnapshotObject>::find(snapshot));
        const std::unique_lock lock(kept->mutex);
        self.world.save(kept->snapshot);
        kept->scene_settings = control::Access::of(self.controller).scene_settings;
        return {};
    });
}

CrumpleStatus crumple_restore(CrumpleWorld world, CrumpleSnapshot snapshot) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const auto kept, Handles<SnapshotObject>::find(snapshot));
        const std::shared_lock lock(kept->mutex);
        CRUMPLE_TRY(self.world.restore(kept->snapshot));
        control::Access::of(self.controller).scene_settings = kept->scene_settings;
        return {};
    });
}
