// A world as a whole: its settings, its time and its snapshots.
#include "core/error.hpp"
#include "world/fields.hpp"
#include "world/step.hpp"

namespace crumple {
namespace {

constexpr std::uint32_t most_threads = 256;

} // namespace

void world::configure_scene(Simulation& sim) {
    const WorldConfig& config = sim.state.config;
    sim.scene->configure(
        {config.gravity, config.sleeping, config.fast_collisions, {config.bounds_min, config.bounds_max}});
}

void world::save(const Simulation& sim, Saved& saved) {
    saved.state = sim.state;
    sim.scene->save(saved.scene);
}

void world::restore(Simulation& sim, const Saved& saved) {
    const FloatMode mode;
    sim.state = saved.state;
    sim.scene->restore(saved.scene);
    sim.soft_stepper.forget_contacts();
}

World::World(std::unique_ptr<world::Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldConfig& config, const Execution& execution) {
    CRUMPLE_TRY(validate(config));
    if (!is_supported(Simd::avx2)) {
        return fail(ErrorCode::unsupported, "", "this processor lacks AVX2, which the rigid-body solver needs");
    }
    if (!is_supported(execution.simd)) {
        return fail(ErrorCode::unsupported, "simd", "this processor lacks that instruction set; 'best' always works");
    }
    if (execution.threads > most_threads) {
        return fail(ErrorCode::range, "threads", "must be at most {}, not {}", most_threads, execution.threads);
    }
    auto sim = std::make_unique<world::Simulation>(execution);
    CRUMPLE_TRY_ASSIGN(sim->scene, physics::Scene::create(sim->jobs));
    sim->scene->save(sim->empty_scene);
    sim->state.config = config;
    configure_scene(*sim);
    return World(std::move(sim));
}

const WorldConfig& World::config() const { return simulation_->state.config; }

Status World::configure(const WorldConfig& config) {
    CRUMPLE_TRY(validate(config));
    const FloatMode mode;
    simulation_->state.config = config;
    configure_scene(*simulation_);
    return {};
}

void World::clear() {
    world::Simulation& sim = *simulation_;
    sim.state = {sim.state.config};
    sim.scene->restore(sim.empty_scene);
    sim.events.clear();
    sim.journal = {};
    sim.soft_stepper.forget_contacts();
    configure_scene(sim);
}

Status World::step(std::uint32_t frames) {
    const FloatMode mode;
    clear_events();
    for (std::uint32_t i = 0; i < frames; ++i) {
        CRUMPLE_TRY(world::step(*simulation_));
    }
    return {};
}

std::uint64_t World::frame() const { return simulation_->state.frame; }
std::span<const Event> World::withdrawn_events() const { return simulation_->journal.withdrawn(); }

std::span<const Event> World::events() const {
    simulation_->journal.review(simulation_->events);
    return simulation_->events;
}

void World::clear_events() { simulation_->journal.clear(simulation_->events); }

std::span<const Contact> World::contacts() {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    sim.contacts.clear();
    const auto add = [&](const physics::Contact& found) {
        if (!sim.departed.contains(found.a) && !sim.departed.contains(found.b)) {
            sim.contacts.push_back({sim.entity(found.a), sim.entity(found.b), found.point, found.normal, found.impulse,
                                    found.friction_impulse, found.began});
        }
    };
    std::ranges::for_each(sim.scene->contacts(), add);
    const auto rigid_count = std::ssize(sim.contacts);
    std::ranges::for_each(sim.soft_stepper.contacts(), add);
    std::ranges::inplace_merge(sim.contacts, sim.contacts.begin() + rigid_count, {},
                               [](const Contact& contact) { return std::pair(contact.a, contact.b); });
    return sim.contacts;
}

std::span<const Drawable> World::drawables() {
    const FloatMode mode;
    return simulation_->gallery.draw(*simulation_);
}

std::uint64_t World::hash() const { return world::hash(simulation_->state, *simulation_->scene); }

void World::save(Snapshot& snapshot) const {
    // A snapshot that has been copied is left to its other holders.
    if (snapshot.saved_.use_count() != 1) {
        snapshot.saved_ = std::make_shared<world::Saved>();
    }
    world::save(*simulation_, *snapshot.saved_);
    simulation_->journal.review(simulation_->events);
    snapshot.saved_->events_before = simulation_->journal.count();
}

Status World::restore(const Snapshot& snapshot) {
    if (!snapshot.saved_) {
        return fail(ErrorCode::unknown_name, "", "nothing has been saved into this snapshot");
    }
    clear_events();
    world::restore(*simulation_, *snapshot.saved_);
    simulation_->journal.rewind(frame(), snapshot.saved_->events_before);
    return {};
}

} // namespace crumple
