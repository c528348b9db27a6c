#include "models/arcade/solver.hpp"

#include "models/arcade/handling.hpp"
#include "models/arcade/moving_bodies.hpp"
#include "models/arcade/walls.hpp"
#include "platform/processor.hpp"

namespace crumple::arcade {
namespace {

constexpr std::size_t cars_per_task = 256;

/// What one task found.
struct TaskResult {
    std::vector<CircleGrid::Pair> pairs;
    std::vector<Bump> bumps;
    std::vector<std::size_t> unmapped; ///< Cars on ground that has yet to be loaded.
};

/// Calls `work(result, first, end)` in parallel for runs of `count` items, and returns the results.
template <class Work>
std::span<TaskResult> run_tasks(std::vector<TaskResult>& results, std::size_t count, Jobs& jobs, const Work& work) {
    const std::size_t tasks = (count + cars_per_task - 1) / cars_per_task;
    results.resize(std::max(results.size(), tasks));
    jobs.for_each_run(count, cars_per_task,
                      [&](std::size_t first, std::size_t end) { work(results[first / cars_per_task], first, end); });
    return std::span(results).first(tasks);
}

constexpr auto order_of = [](const Bump& bump) { return std::uint64_t{bump.ids[0]} << 32 | bump.ids[1]; };

void mark_first_touches(std::span<Bump> bumps, Touching& touching) {
    auto known = touching.begin();
    for (Bump& bump : bumps) {
        known = std::find_if(known, touching.end(), [&](const auto& pair) { return pair >= bump.ids; });
        bump.began = known == touching.end() || *known != bump.ids;
    }
    touching.resize(bumps.size());
    std::ranges::transform(bumps, touching.begin(), &Bump::ids);
}

/// A car on a deck is driven in the deck's frame.
void enter_frames(std::span<const Deck> decks, std::span<Response> responses, float dt) {
    for (const Deck& deck : decks) {
        responses[deck.slot].velocity += -deck.velocity;
        responses[deck.slot].shift += deck.velocity * dt;
    }
}

void leave_frames(std::span<const Deck> decks, std::span<Car> cars, float dt) {
    for (const Deck& deck : decks) {
        Car& car = cars[deck.slot];
        car.velocity += deck.velocity;
        car.heading = xz(rotation_about({0, 1, 0}, deck.yaw_rate * dt) * with_y(car.heading));
    }
}

/// The cars and then the obstacles, under one index.
class Items {
public:
    Items(const Traffic& traffic, std::span<const Obstacle> obstacles)
        : cars_(traffic.cars()), arrays_(&traffic.arrays()), obstacles_(obstacles) {}

    std::size_t size() const { return cars_.size() + obstacles_.size(); }

    Obstacle operator[](std::size_t item) const {
        if (item >= cars_.size()) {
            return obstacles_[item - cars_.size()];
        }
        const Car& car = cars_[item];
        return {arrays_->ids[item], &arrays_->contact_shapes[item], with_y(car.position, car.height), car.heading,
                car.velocity};
    }

    /// In a large fleet, the two cars of a pair are far apart in memory.
    void fetch(std::size_t item) const {
        if (item < cars_.size()) {
            prefetch(std::as_bytes(std::span(&cars_[item].position, 1)));
            prefetch(std::as_bytes(std::span(&cars_[item].height, 1)));
            prefetch(std::as_bytes(std::span(&arrays_->contact_shapes[item], 1)));
            prefetch(std::as_bytes(std::span(&arrays_->ids[item], 1)));
        }
    }

    std::optional<Bump> bump_of(CircleGrid::Pair pair) const {
        Obstacle a = (*this)[pair.first];
        Obstacle b = (*this)[pair.second];
        if (b.id < a.id) {
            std::swap(a, b);
            std::swap(pair.first, pair.second);
        }
        const Footprint of_a = footprint_of(*a.contact_shape, a.position, a.heading);
        const Footprint of_b = footprint_of(*b.contact_shape, b.position, b.heading);
        const std::optional<Overlap> overlap =
            can_bump(*a.contact_shape, *b.contact_shape) ? overlap_of(of_a, of_b) : std::nullopt;
        if (!overlap) {
            return {};
        }
        return Bump{{a.id, b.id}, {pair.first, pair.second}, *overlap, std::min(of_a.height, of_b.height)};
    }

private:
    std::span<const Car> cars_;
    const Traffic::Arrays* arrays_;
    std::span<const Obstacle> obstacles_;
};

} // namespace

struct TrafficSolver::Work {
    Drive* drive = nullptr;
    CircleGrid grid;
    Ground ground;
    MovingBodies moving_bodies;
    std::vector<Circle> circles;
    std::vector<TaskResult> results;
    std::vector<Bump> bumps;
    std::vector<Response> responses;
    std::vector<Ground::Cursor> cursors;

    void find_bumps(const Items& items, Jobs& jobs);
    void resolve_bumps(const Items& items, physics::Scene& scene);
    void meet_walls(const Traffic& traffic, const physics::Scene& scene, float dt, Jobs& jobs);
};

void TrafficSolver::Work::find_bumps(const Items& items, Jobs& jobs) {
    circles.resize(items.size());
    std::size_t count = 0;
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        const Obstacle one = items[item];
        circles[count] = {xz(one.position), one.contact_shape->reach, item};
        count += one.contact_shape->role != Role::none ? 1 : 0;
    }
    grid.build(std::span(circles).first(count));

    const auto search = [&](TaskResult& result, std::size_t first, std::size_t end) {
        result.pairs.clear();
        result.bumps.clear();
        grid.find_pairs(first, end, result.pairs);
        for (const auto& [a, b] : result.pairs) {
            items.fetch(a);
            items.fetch(b);
        }
        for (const CircleGrid::Pair& pair : result.pairs) {
            if (const std::optional<Bump> found = items.bump_of(pair)) {
                result.bumps.push_back(*found);
            }
        }
    };
    bumps.clear();
    for (const TaskResult& result : run_tasks(results, count, jobs, search)) {
        bumps.insert(bumps.end(), result.bumps.begin(), result.bumps.end());
    }
    std::ranges::sort(bumps, {}, order_of);
}

// Sequential impulses: each pair sees the velocities that earlier pairs left. Otherwise a car that hit three posts at
// once would be stopped three times, and leave faster than it came.
void TrafficSolver::Work::resolve_bumps(const Items& items, physics::Scene& scene) {
    responses.assign(items.size(), {});
    for (std::size_t next = 0; Bump& bump : bumps) {
        constexpr std::size_t ahead = 8;
        for (const std::uint32_t item : bumps[std::min(ahead + next++, bumps.size() - 1)].items) {
            items.fetch(item);
        }
        const std::array sides{items[bump.items[0]], items[bump.items[1]]};
        const auto velocity = [&](std::size_t i) { return sides[i].velocity + responses[bump.items[i]].velocity; };
        const VecXZ relative = velocity(1) - velocity(0);
        const auto [on_a, on_b] = resolve(*sides[0].contact_shape, *sides[1].contact_shape, bump.overlap, relative);
        bump.closing = -dot(relative, bump.overlap.normal);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (const Response& response = i == 0 ? on_a : on_b; sides[i].contact_shape->role != Role::scenery) {
                bump.change[i] = response.velocity;
                responses[bump.items[i]].shift += response.shift;
                responses[bump.items[i]].velocity += response.velocity;
            }
            if (sides[i].contact_shape->role == Role::body && bump.change[i] != VecXZ{}) {
                scene.wake(bump.ids[i]);
                scene.add_velocity(bump.ids[i], with_y(bump.change[i]), {});
            }
        }
    }
}

void TrafficSolver::Work::meet_walls(const Traffic& traffic, const physics::Scene& scene, float dt, Jobs& jobs) {
    const std::span<const Car> cars = traffic.cars();
    const auto is_in_the_open = [&](std::size_t i) {
        const VecXZ way = responses[i].shift + (cars[i].velocity + responses[i].velocity) * dt;
        return cursors[i].is_open && cursors[i].is_over_tile(cars[i].position) &&
               traffic.arrays().handlings[i].reach + std::abs(way.x) + std::abs(way.z) < Ground::wall_margin;
    };
    const auto search = [&](TaskResult& result, std::size_t first, std::size_t end) {
        result.bumps.clear();
        for (std::size_t i = first; i < end; ++i) {
            if (const ContactShape& contact = traffic.arrays().contact_shapes[i];
                !is_in_the_open(i) && contact.role != Role::none && contact.inverse_mass > 0) {
                stop_at_walls(scene, Chassis(traffic, i), traffic.obstacles(), dt, responses[i], result.bumps);
            }
        }
    };
    for (const TaskResult& result : run_tasks(results, cars.size(), jobs, search)) {
        bumps.insert(bumps.end(), result.bumps.begin(), result.bumps.end());
    }
}

TrafficSolver::TrafficSolver(Simd simd) : work_(std::make_unique<Work>(Work{drive_for(simd)})) {}
TrafficSolver::~TrafficSolver() = default;

// Walls come last, so that nothing pushes a car into one.
std::span<const Bump> TrafficSolver::bump(const Traffic& traffic, Touching& touching,
                                          std::span<const Obstacle> obstacles, physics::Scene& scene, float gravity,
                                          float dt, Jobs& jobs) {
    if (work_->ground.refresh(scene, traffic.cars().size())) {
        work_->cursors.clear();
    }
    work_->cursors.resize(traffic.cars().size());

    const Items items(traffic, obstacles);
    work_->find_bumps(items, jobs);
    work_->resolve_bumps(items, scene);
    const std::size_t of_footprints = work_->bumps.size();
    work_->moving_bodies.meet(traffic, scene, gravity, dt, work_->responses, work_->bumps);
    work_->meet_walls(traffic, scene, dt, jobs);
    if (work_->bumps.size() > of_footprints) {
        std::ranges::sort(work_->bumps, {}, order_of);
    }
    mark_first_touches(work_->bumps, touching);
    return work_->bumps;
}

void TrafficSolver::move(Traffic& traffic, const physics::Scene& scene, float gravity, float dt, Jobs& jobs) {
    const std::span<Car> cars = traffic.cars();
    const std::span<const Handling> handlings = traffic.arrays().handlings;
    Ground& ground = work_->ground;
    std::vector<Ground::Cursor>& cursors = work_->cursors;

    const auto settle = [&](std::size_t i, std::span<const Deck> decks) {
        const float ceiling = highest_ground(cars[i], handlings[i], dt);
        GroundSample sample = ground.under(scene, cars[i].position, ceiling, cursors[i]);
        if (const auto deck = std::ranges::find(decks, i, &Deck::slot);
            deck != decks.end() && deck->ground.height > sample.height) {
            sample = deck->ground;
        }
        follow_ground(cars[i], handlings[i], sample, gravity, dt);
    };
    const auto advance = [&](TaskResult& result, std::size_t first, std::size_t end) {
        const std::span<const Deck> decks = work_->moving_bodies.decks(first, end);
        enter_frames(decks, work_->responses, dt);
        work_->drive(cars.subspan(first, end - first), handlings.subspan(first),
                     std::span(work_->responses).subspan(first), dt);
        leave_frames(decks, cars, dt);

        // Most cars are still on their cached facet. The others find their tiles first, so that all facets are
        // prefetched before any is read.
        std::array<std::size_t, cars_per_task> misses;
        std::size_t count = 0;
        for (std::size_t i = first; i < end; ++i) {
            misses[count] = i;
            count += cursors[i].holds(cars[i].position) ? 0 : 1;
        }
        result.unmapped.clear();
        for (const std::size_t i : std::span(misses).first(count)) {
            if (!ground.find_tile(cars[i].position, cursors[i])) {
                result.unmapped.push_back(i);
            }
        }
        for (const std::size_t i : std::span(misses).first(count)) {
            ground.find_facet(cars[i].position, cursors[i]);
        }
        for (std::size_t i = first; i < end; ++i) {
            if (cursors[i].is_mapped()) {
                settle(i, decks);
            }
        }
    };
    for (const TaskResult& result : run_tasks(work_->results, cars.size(), jobs, advance)) {
        for (const std::size_t i : result.unmapped) {
            ground.load(scene, cars[i].position);
            ground.find_tile(cars[i].position, cursors[i]);
            settle(i, work_->moving_bodies.decks(i, i + 1));
        }
    }
}

} // namespace crumple::arcade
