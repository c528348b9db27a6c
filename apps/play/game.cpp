// A game's time. game_vehicle.cpp has what is done to the vehicle that is driven.
#include "game.hpp"

#include "io/file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::play {
namespace {

constexpr float kmh = 3.6f;

/// Half a minute, or less of a world so large that its snapshots would take gigabytes.
std::size_t timeline_length(const World& world) {
    const auto steps = static_cast<std::size_t>(30 * world.config().tick_rate);
    return std::max<std::size_t>(std::min(steps, 1'000'000 / (world.entities().size() + 1)), 2);
}

bool is_impact(const Event& event) {
    return event.kind == EventKind::vehicle_impact || event.kind == EventKind::body_impact;
}

/// A contact gives a cue when it begins, and for as long as it crushes the player's vehicle.
std::vector<ImpactCue> impacts_of(const Moment& moment, std::span<const Event> events, Entity player) {
    constexpr float crushing_g = 4;
    std::vector<ImpactCue> impacts;
    for (const Contact& contact : moment.contacts) {
        const bool crushes = moment.readings.felt_g > crushing_g && (contact.a == player || contact.b == player);
        // The square root keeps a crate audible beside a car.
        if (const float speed = std::sqrt(std::max(contact.impulse, 0.0f)) / 7;
            speed > 0.8f && (contact.began || crushes)) {
            impacts.push_back({contact.point, speed});
        }
    }
    for (const Event& event : events) {
        if (event.kind == EventKind::first_touched) {
            impacts.push_back({event.point, event.speed});
        } else if (is_impact(event) && event.entity == player) {
            impacts.push_back({event.point, 0, true});
        }
    }
    return impacts;
}

float scraping_of(std::span<const Contact> contacts, Entity player) {
    float power = 0;
    for (const Contact& contact : contacts) {
        const bool scrapes = (contact.a == player && contact.surface_a == Surface::metal) ||
                             (contact.b == player && contact.surface_b == Surface::metal);
        power += scrapes ? contact.power : 0;
    }
    return power;
}

Pose pose_at(const World& world, Entity entity, float lag) {
    Pose pose;
    return world.poses({&entity, 1}, {&pose, 1}, lag) ? pose : Pose{};
}

ControlOptions without_log(ControlOptions options) {
    options.keep_log = false;
    return options;
}

} // namespace

Game::Game(World world, ControlOptions control)
    : world_(std::move(world)), controller_(world_, without_log(std::move(control))) {}

Result<std::unique_ptr<Game>> Game::open(const Options& options, const Execution& execution, ControlOptions control) {
    if (!options.script.empty()) {
        CRUMPLE_TRY(within("--script", read_file(options.script)));
    }
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, execution));
    auto game = std::make_unique<Game>(std::move(world), std::move(control));
    CRUMPLE_TRY_ASSIGN(game->level_, load_level(game->world_, options));
    game->script_file_ = options.script;
    game->world_.save(game->start_);
    game->begin();
    if (game->level_.is_bare && options.script.empty()) {
        game->notify("hint", "There is nothing to run into here. Add --map playground for ramps, crates and a wall.");
    }
    return game;
}

bool Game::succeeds(const Status& status) {
    if (!status) {
        notify("error", to_string(status.error()));
    }
    return static_cast<bool>(status);
}

void Game::begin() {
    if (!script_file_.empty()) {
        script_.reset();
        script_ = std::make_unique<lua::Script>(
            controller_, script_file_,
            lua::ScriptOptions{.print = [this](std::string_view line) { notify("printed", std::string(line)); },
                               .report = [this](std::string_view why) { notify("error", std::string(why)); }});
    }
    timeline_ = Timeline(timeline_length(world_));
    timeline_.append();
    trails_ = {};
    has_referee_ = level_.race.has_value();
    take(level_.player);
    record();
}

void Game::restart() {
    if (succeeds(world_.restore(start_)) && succeeds(tuning_.reapply(world_))) {
        set_paused(false);
        is_restored_ = false;
        speed_ = 1;
        replay_end_.reset();
        begin();
        notify("restarted", "Back at the start");
    }
}

void Game::advance(double seconds, const Controls& controls) {
    // The key that drove into the wall may still be down when the replay is asked for.
    const bool is_new = std::exchange(seen_, controls) != controls;
    const bool takes_over = !controls.is_idle() && (is_new || !replay_end_);
    if (takes_over && is_new && has_replayed_) {
        set_paused(false);
    }
    if (takes_over && !paused_ && !timeline_.is_live()) {
        branch();
    }
    for (int left = paused_ ? 0 : clock_.advance(seconds, speed_, world_.config().tick_rate); left > 0 && !paused_;
         --left) {
        has_stepped_ = true;
        take_step(controls);
    }
}

void Game::step(const Controls& controls) {
    set_paused(true);
    take_step(controls);
    notify("stepped", "");
}

void Game::take_step(const Controls& controls) {
    earlier_.clear();
    if (timeline_.is_live()) {
        simulate(controls);
    } else {
        play_back();
    }
    const Moment& now = timeline_.present();
    impacts_.insert(impacts_.end(), now.impacts.begin(), now.impacts.end());
    if (replay_end_ && (now.time >= *replay_end_ || timeline_.is_live())) {
        replay_end_.reset();
        speed_ = 1;
        set_paused(true);
        has_replayed_ = true;
    }
}

void Game::simulate(const Controls& controls) {
    if (is_restored_) {
        branch();
    }
    if (sent_ ? *sent_ != controls : !controls.is_idle()) {
        sent_ = controls;
        succeeds(steer(world_, player(), controls));
    }
    const double time = timeline_.present().time + 1.0 / world_.config().tick_rate;
    const Vec3 velocity_before = readings().state.linear_velocity;
    if (!succeeds(world_.step())) {
        set_paused(true);
        return;
    }
    const std::vector events(world_.events().begin(), world_.events().end());
    Moment& now = timeline_.append();
    now.time = time;
    const std::span<const Contact> contacts = world_.contacts();
    now.contacts.assign(contacts.begin(), contacts.end());
    has_referee_ = has_referee_ && succeeds(level_.race->referee(world_));
    if (script_) {
        controller_.after_step();
    }
    record();
    const Vec3 change = now.readings.state.linear_velocity - velocity_before;
    now.readings.felt_g = std::hypot(change.x, change.z) * world_.config().tick_rate / standard_gravity;
    now.readings.scraping = scraping_of(now.contacts, player());
    now.impacts = impacts_of(now, events, player());
    for (const Event& event : events) {
        notify_event(event);
    }
    leave_trails();
    trails_.particles().add_step(world_, now.time, events, now.contacts);
}

void Game::record() {
    // A script may have taken the vehicle away, or brought the first.
    constexpr std::uint64_t census_steps = 60;
    if (!world_.name(player()) && (player() || world_.frame() % census_steps == 0)) {
        take({});
    }
    if (world_.frame() % census_steps == 0 || timeline_.index() == 0) {
        cars_ = world_.entities();
        std::erase_if(cars_, [&](Entity entity) { return !world_.input(entity); });
    }
    const auto if_any = []<class T>(Result<T> found) {
        return found ? std::optional(*std::move(found)) : std::nullopt;
    };
    Moment& now = timeline_.present();
    world_.save(now.snapshot);
    now.player = player();
    now.readings = {if_any(world_.state(player())).value_or(EntityState{}), if_any(world_.telemetry(player())),
                    if_any(world_.vessel_info(player())), if_any(world_.damage(player())), now.readings.felt_g};
}

void Game::notify_event(const Event& event) {
    if (is_impact(event) && event.entity == player()) {
        // A hit is reported once it is over, so the speed before it lies a little way back.
        float speed = 0;
        const std::deque<Moment>& past = timeline_.moments();
        for (auto moment = past.rbegin(); moment != past.rend() && past.back().time - moment->time < 0.4; ++moment) {
            speed = std::max(speed, length(moment->readings.state.linear_velocity));
        }
        notify("crashed", fmt::format("Crash at {:.0f} km/h", speed * kmh));
    } else if (event.kind == EventKind::vessel_breach && event.entity == player()) {
        notify("breached", "The hull is holed");
    } else if (event.kind == EventKind::body_left_world && event.entity == player()) {
        notify("left_world", "It has left the world. R brings it back.");
    } else if (event.kind == EventKind::body_unstable && event.entity == player()) {
        notify("unstable", "Its motion blew up, so it was stopped. Look at the tuning; R sets it free.");
    }
}

void Game::leave_trails() {
    constexpr float reach = 120; // m
    const Moment& now = timeline_.present();
    const float dt = 1 / world_.config().tick_rate;
    const auto nearby = [&](Entity entity) {
        const Result<EntityState> state = world_.state(entity);
        return state && length(state->position - now.readings.state.position) < reach;
    };
    for (const Entity entity : cars_) {
        if (const Result<Telemetry> car = nearby(entity) ? world_.telemetry(entity) : Error{};
            car && !car->wheels.empty()) {
            const Vec3 pressed = std::ranges::max_element(car->wheels, {}, &WheelTelemetry::load)->contact_point;
            const Result<RayHit> under = world_.raycast({pressed + Vec3{0, 0.05f, 0}, {0, -1, 0}, 0.2f});
            const bool moves = under && under->hit && under->entity != entity && world_.state(under->entity)->mass > 0;
            trails_.add_tires(now.time, dt, entity, *car, !moves);
        }
    }
    const EntityState& state = now.readings.state;
    if (const std::optional<VesselInfo>& vessel = now.readings.vessel;
        vessel && vessel->wet_share > 0 && vessel->wet_share < 1) {
        trails_.add_wake(now.time, dt, state, bounds_, *world_.water_height(state.position.x, state.position.z));
    } else if (now.readings.car && now.readings.damage) {
        const Vec3 hood{0, center(bounds_).y + 0.2f * half_extents(bounds_).y, 0.55f * bounds_.max.z};
        trails_.add_steam(now.time, dt, Pose{state.position, state.rotation} * hood, now.readings.damage->engine);
    }
    for (const ImpactCue& impact : now.impacts) {
        if (impact.speed > 4) {
            trails_.add_dust(now.time, impact);
        }
    }
}

void Game::play_back() {
    for (const Entity entity : world_.entities()) {
        earlier_[entity] = pose_at(world_, entity, 0);
    }
    show(static_cast<std::ptrdiff_t>(timeline_.index()) + 1);
}

void Game::show(std::ptrdiff_t index) {
    timeline_.seek(index);
    succeeds(world_.restore(timeline_.present().snapshot));
    is_restored_ = true;
    if (timeline_.present().player != player()) {
        take(timeline_.present().player);
    }
}

void Game::seek(std::ptrdiff_t index) {
    set_paused(true);
    if (std::exchange(replay_end_, {})) {
        speed_ = 1;
    }
    has_stepped_ = false;
    show(index);
}

void Game::branch() {
    if (std::exchange(replay_end_, {})) {
        speed_ = 1;
    }
    if (std::exchange(is_restored_, false)) {
        timeline_.cut();
        trails_.cut(timeline_.present().time);
        succeeds(tuning_.reapply(world_));
        send_again();
    }
}

void Game::send_again() {
    if (sent_) {
        sent_ = seen_;
        succeeds(steer(world_, player(), seen_));
    }
}

void Game::set_paused(bool paused) {
    has_replayed_ = false;
    if (std::exchange(paused_, paused) != paused) {
        has_stepped_ = false;
        notify(paused ? "paused" : "resumed", "");
    }
}

void Game::replay_crash() {
    const std::optional<std::size_t> crash = timeline_.last_crash();
    if (!crash) {
        notify("hint", "There is no crash on the timeline yet");
        return;
    }
    constexpr float lead = 0.5f; // s
    constexpr float tail = 0.7f; // s
    seek(static_cast<std::ptrdiff_t>(*crash) - std::lround(lead * world_.config().tick_rate));
    replay_end_ = timeline_.moments()[*crash].time + tail;
    speed_ = 0.125f;
    set_paused(false);
    notify("replaying", "Replay: drag to look around, or drive to take over");
}

Pose Game::pose(Entity entity) const {
    const auto earlier = earlier_.find(entity);
    if (earlier == earlier_.end() || lag() == 0) {
        return pose_at(world_, entity, lag());
    }
    const Pose now = pose_at(world_, entity, 0);
    return {mix(now.position, earlier->second.position, lag()),
            vec::slerp(now.rotation, earlier->second.rotation, lag())};
}

std::span<const Drawable> Game::drawables() {
    const std::span<const Drawable> guessed = world_.drawables({.gpu_lattices = true, .lag = lag()});
    if (earlier_.empty() || lag() == 0) {
        return guessed;
    }
    shown_.assign(guessed.begin(), guessed.end());
    for (Drawable& each : shown_) {
        if (!each.scenery) {
            each.transform =
                to_affine(pose(each.entity) * inverse(pose_at(world_, each.entity, lag()))) * each.transform;
        }
    }
    return shown_;
}

CameraTarget Game::subject() const { return {pose(player()), readings().state.linear_velocity, bounds_}; }

std::span<const MarkVertex> Game::marks(const Camera& camera) {
    return trails_.triangles(timeline_.present().time - (1 - blend()) / world_.config().tick_rate, camera);
}

} // namespace crumple::play
