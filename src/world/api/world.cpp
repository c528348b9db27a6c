// A world as a whole: its settings, its time and its snapshots.
#include "core/error.hpp"
#include "world/api/arguments.hpp"
#include "world/fields.hpp"
#include "world/step.hpp"

namespace crumple {
namespace {

constexpr std::uint32_t max_threads = 256;

} // namespace

World::World(std::unique_ptr<world::Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldConfig& config, const Execution& execution) {
    CRUMPLE_TRY(validate(config));
    if (!is_supported(execution.simd)) {
        return fail(ErrorCode::unsupported, "simd", "this processor lacks that instruction set; 'best' always works");
    }
    if (execution.threads > max_threads) {
        return fail(ErrorCode::range, "threads", "must be at most {}, not {}", max_threads, execution.threads);
    }
    auto jobs = std::make_unique<Jobs>(execution);
    auto scene = std::make_unique<physics::Scene>(*jobs, execution.simd);
    auto sim = std::make_unique<world::Simulation>(std::move(jobs), std::move(scene), execution.simd);
    sim->configure(config);
    return World(std::move(sim));
}

const WorldConfig& World::config() const { return simulation_->globals.config; }

Status World::configure(const WorldConfig& config) {
    CRUMPLE_TRY(validate(config));
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    if (vehicle::SurfaceTable(config.surfaces) != vehicle::SurfaceTable(sim.globals.config.surfaces)) {
        for (const world::Index body : sim.scene->moving_bodies()) {
            if (sim.vehicles.has(body)) {
                sim.scene->wake(body);
            }
        }
    }
    sim.configure(config);
    return {};
}

void World::clear() {
    world::Simulation& sim = *simulation_;
    const WorldConfig kept = config();
    sim.restore({.scene = sim.empty_scene});
    sim.events.forget();
    sim.configure(kept);
}

Status World::step(std::uint32_t frames) {
    const FloatMode mode;
    clear_events();
    for (std::uint32_t i = 0; i < frames; ++i) {
        world::step(*simulation_);
    }
    return {};
}

std::uint64_t World::frame() const { return simulation_->globals.frame; }
std::span<const Event> World::withdrawn_events() const { return simulation_->events.history.withdrawn(); }

std::span<const Event> World::events() const {
    simulation_->events.history.review(simulation_->events.list);
    return simulation_->events.list;
}

void World::clear_events() { simulation_->events.clear(); }

std::span<const Contact> World::contacts() {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    sim.contacts.clear();
    const auto add = [&](const physics::SolvedContact& found) {
        if (!sim.editor.removed.contains(found.a) && !sim.editor.removed.contains(found.b)) {
            sim.contacts.push_back({sim.entities.entity(found.a), sim.entities.entity(found.b), found.point,
                                    found.normal, found.impulse, found.friction_impulse, found.began,
                                    found.sliding_velocity, found.friction_work / sim.globals.dt(),
                                    world::surface_at(sim.entities, *sim.scene, world::spot_a(found)),
                                    world::surface_at(sim.entities, *sim.scene, world::spot_b(found)),
                                    world::part_at(sim.dents, world::spot_a(found), sim.parts.let_go),
                                    world::part_at(sim.dents, world::spot_b(found), sim.parts.let_go)});
        }
    };
    std::ranges::for_each(sim.scene->contacts(), add);
    const auto rigid_count = std::ssize(sim.contacts);
    std::ranges::for_each(sim.structures.stepper.contacts(), add);
    std::ranges::inplace_merge(sim.contacts, sim.contacts.begin() + rigid_count, {},
                               [](const Contact& contact) { return std::pair(contact.a, contact.b); });
    return sim.contacts;
}

std::span<const Drawable> World::drawables(const DrawOptions& options) {
    const FloatMode mode;
    return simulation_->view.draw(options);
}

Result<std::span<const Drawable>> World::drawables(std::span<const Entity> entities, const DrawOptions& options) {
    const FloatMode mode;
    CRUMPLE_TRY(world::check_range("lag", options.lag, fraction));
    CRUMPLE_TRY(world::check_all_exist(simulation_->entities, "entities", entities));
    return simulation_->view.draw(entities, options);
}

Result<std::span<const DebugLine>> World::debug_lines(const DebugOptions& options) {
    const FloatMode mode;
    CRUMPLE_TRY(validate(options));
    return simulation_->debug_lines.draw(options, options.contacts ? contacts() : std::span<const Contact>());
}

void World::set_profiling(bool enabled) { simulation_->profiler.enable(enabled); }

std::vector<Stage> World::profile() const {
    using enum world::StepStage;
    const world::Simulation& sim = *simulation_;
    const auto stage = [&](const char* name, world::StepStage which, std::size_t things) {
        return Stage{name, sim.profiler.seconds(which), static_cast<std::uint32_t>(things)};
    };
    const physics::Scene::Counts counts = sim.scene->counts();
    const auto is_vehicle = [&](world::Index body) { return sim.vehicles.has(body) && sim.scene->is_awake(body); };
    return {stage("drivers", drivers, sim.state.drivers.drivers.size()),
            stage("forces", forces, sim.state.vessels.bodies.size()),
            stage("arcade", arcade, sim.state.arcade.traffic.cars().size()),
            stage("broad_phase", broad_phase, sim.scene->moving_bodies().size()),
            stage("vehicles", vehicles, std::ranges::count_if(sim.scene->moving_bodies(), is_vehicle)),
            stage("structures", structures, sim.state.structures.awake.size()),
            stage("narrow_phase", narrow_phase, counts.contacts),
            stage("solver", solver, counts.awake_bodies),
            stage("damage", world::StepStage::damage, sim.events.list.size())};
}

std::uint64_t World::hash() const { return simulation_->hash(); }

void World::save(Snapshot& snapshot) const {
    // A snapshot that has been copied is left to its other holders.
    if (snapshot.saved_.use_count() != 1) {
        snapshot.saved_ = std::make_shared<world::Saved>();
    }
    simulation_->save(*snapshot.saved_);
    simulation_->events.history.review(simulation_->events.list);
    snapshot.saved_->events_before = simulation_->events.history.count();
}

Status World::restore(const Snapshot& snapshot) {
    if (!snapshot.saved_) {
        return fail(ErrorCode::unknown_name, "", "nothing has been saved into this snapshot");
    }
    clear_events();
    simulation_->restore(*snapshot.saved_);
    simulation_->events.history.rewind(frame(), snapshot.saved_->events_before);
    return {};
}

} // namespace crumple
