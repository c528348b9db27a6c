// The game: a world, its timeline and the player's actions. It needs no window.
#pragma once

#include "bindings/lua/script.hpp"
#include "cameras.hpp"
#include "clock.hpp"
#include "controls.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "level.hpp"
#include "trails.hpp"
#include "tuning.hpp"

namespace crumple::play {

/// A message for the player.
struct Notice {
    std::string_view event;
    std::string text;
};

class Game {
public:
    static Result<std::unique_ptr<Game>> open(const Options& options, const Execution& execution = {},
                                              ControlOptions control = {});
    Game(World world, ControlOptions control);

    // Time. After a rewind it plays the recording back, until an input or an edit branches the timeline.

    /// Takes the steps that are due after `seconds` of real time.
    void advance(double seconds, const Controls& controls);
    /// Pauses, and goes one step on.
    void step(const Controls& controls);
    /// Pauses at a moment of the timeline.
    void seek(std::ptrdiff_t index);
    void set_paused(bool paused);
    void set_speed(float speed) { speed_ = speed; }
    /// Plays the last crash back in slow motion, and pauses after it.
    void replay_crash();
    /// Goes back to the very start, with the tuning kept and the script read anew.
    void restart();

    // The vehicle that is driven

    /// Upright where it is or, for a car with no dry ground under it, back where it was first taken.
    void reset();
    void repair();
    void shift(int gears);
    void next_vehicle();
    Status tune(const Components& wanted);
    /// Into the scene's file. Without one, it first writes the start of this game as a new scene in `folder`.
    void save(const std::filesystem::path& folder = {});

    // What to show

    std::span<const Drawable> drawables();
    Pose pose(Entity entity) const;
    /// How far back in the last step the picture is.
    float lag() const { return has_stepped_ ? std::clamp(1 - blend(), 0.0f, 1.0f) : 0; }
    CameraTarget subject() const;
    std::span<const MarkVertex> marks(const Camera& camera);
    std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }
    std::vector<ImpactCue> take_impacts() { return std::exchange(impacts_, {}); }
    /// Whether the subject has jumped since the last call, so that a camera should not glide after it.
    bool take_cut() { return std::exchange(has_jumped_, false); }

    World& world() { return world_; }
    const Level& level() const { return level_; }
    Entity player() const { return level_.player; }
    const Timeline& timeline() const { return timeline_; }
    const Readings& readings() const { return timeline_.present().readings; }
    const Tuning& tuning() const { return tuning_; }
    bool is_paused() const { return paused_; }
    float speed() const { return speed_; }
    bool is_electric() const { return is_electric_; }
    bool has_tracks() const { return has_tracks_; }
    std::string script_failure() const { return script_ ? script_->failure() : ""; }

private:
    float blend() const { return paused_ ? 1 : clock_.blend(); }
    void notify(std::string_view event, std::string text) { notices_.push_back({event, std::move(text)}); }
    /// Shows a failure as a notice.
    bool succeeds(const Status& status);

    void begin();
    void take(Entity vehicle);
    void take_step(const Controls& controls);
    void simulate(const Controls& controls);
    /// Goes to the next recorded moment.
    void play_back();
    void show(std::ptrdiff_t index);
    /// Discards the timeline after the current moment.
    void branch();
    /// Resends the held controls, after the vehicle has lost them.
    void send_again();
    /// Fills in the present moment from the world.
    void record();
    void notify_event(const Event& event);
    void leave_trails();
    Status reset_car();
    Status reset_vessel();
    Status write_scene(const std::filesystem::path& folder);

    World world_;
    Controller controller_;
    std::string script_file_;
    std::unique_ptr<lua::Script> script_;
    Level level_;
    Snapshot start_;
    std::map<Entity, Pose> homes_;
    Bounds bounds_; ///< Of the player, in its frame.
    bool is_electric_ = false, has_tracks_ = false;
    std::vector<Entity> cars_;

    Clock clock_;
    Timeline timeline_;
    /// While it plays back, the poses of the moment before. A world that was restored can only guess those of a crash.
    std::map<Entity, Pose> earlier_;
    std::vector<Drawable> shown_;
    Trails trails_;
    Tuning tuning_;
    bool paused_ = false;
    float speed_ = 1;
    std::optional<double> replay_end_;
    bool has_replayed_ = false; ///< The pause is the one after a replay, which driving ends.
    bool is_restored_ = false;  ///< The world has older tuning and controls than the player's.
    bool has_jumped_ = true;
    bool has_stepped_ = false; ///< Since the last pause or jump, so that there is a step to look back through.
    bool has_referee_ = false; ///< A race loses it when a script takes one of its cars away.
    /// Controls are sent only when they change, which leaves a scene's or a script's own in force until then.
    Controls seen_;
    std::optional<Controls> sent_;

    std::vector<Notice> notices_;
    std::vector<ImpactCue> impacts_;
};

} // namespace crumple::play
