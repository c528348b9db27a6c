// demolition [--seconds N] [--picture FILE] [MODEL...]: runs the race with no window, and tells how it went.
#include "race.hpp"

#include <crumple/render.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

namespace {

using namespace crumple;
using demolition::Race;

void report(const World& world, const Race& race, std::map<EventKind, int> events) {
    int bent = 0;
    for (const Entity entity : world.entities()) {
        const Result<JointState> joint = world.joint_state(entity);
        bent += joint && (joint->bend_distance > 0.02f || joint->bend_angle > 0.02f) ? 1 : 0;
    }
    std::printf("%d hits, %d parts lost, %d joints broken, %d rails bent, %d respawns\n",
                events[EventKind::vehicle_impact], events[EventKind::part_detached], events[EventKind::joint_broken],
                bent, events[EventKind::vehicle_repaired]);
    std::vector<Entity> order = race.cars();
    std::ranges::stable_sort(order, std::greater(), [&](Entity car) { return Race::laps_of(world, car); });
    for (const Entity car : order) {
        std::printf("%-6s %.2f laps, health %.2f\n", world.name(car)->c_str(), Race::laps_of(world, car),
                    world.damage(car)->body);
    }
}

Status photograph(World& world, Entity car, const std::string& path) {
    Result<Renderer> renderer = Renderer::create();
    const Result<Image> image =
        renderer ? renderer->capture(world, {960, 540, demolition::chase_camera(world, car)}) : renderer.error();
    return image ? save_png(*image, path) : image.error();
}

Status play(const std::vector<std::string>& models, double seconds, const std::string& picture) {
    const auto cars = demolition::load_cars(models);
    Result<World> world = cars ? World::create() : cars.error();
    const Result<Race> race = world ? Race::start(*world, *cars) : world.error();
    if (!race) {
        return race.error();
    }
    std::map<EventKind, int> events;
    while (static_cast<double>(world->frame()) < seconds * world->config().tick_rate) {
        const Status stepped = world->step();
        if (Status status = stepped ? race->referee(*world) : stepped; !status) {
            return status;
        }
        std::ranges::for_each(world->events(), [&](const Event& event) { ++events[event.kind]; });
    }
    report(*world, *race, events);
    return picture.empty() ? Status() : photograph(*world, race->cars().back(), picture);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): each result is tested before it is read
int main(int argc, char** argv) {
    std::vector<std::string> models;
    std::map<std::string, std::string> flags{{"--seconds", "120"}, {"--picture", ""}};
    for (int i = 1; i < argc; ++i) {
        if (const auto flag = flags.find(argv[i]); flag != flags.end() && i + 1 < argc) {
            flag->second = argv[++i];
        } else {
            models.emplace_back(argv[i]);
        }
    }
    const Status played = play(models, std::strtod(flags["--seconds"].c_str(), nullptr), flags["--picture"]);
    if (!played) {
        std::fprintf(stderr, "demolition: %s\n", to_string(played.error()).c_str());
    }
    return played ? 0 : 1;
}
