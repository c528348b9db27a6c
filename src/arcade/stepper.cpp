#include "arcade/stepper.hpp"

#include "arcade/footing.hpp"
#include "arcade/grid.hpp"
#include "arcade/handling.hpp"

namespace crumple::arcade {
namespace {

constexpr std::size_t cars_per_task = 256;

/// What one task found.
struct Share {
    std::vector<Grid::Pair> pairs;
    std::vector<Bump> bumps;
    std::vector<std::size_t> unmapped; ///< Cars on ground that has yet to be loaded.
};

/// Calls `work(share, first, end)` for runs of `count` things, and gives the shares that it used.
template <class Work>
std::span<Share> in_shares(std::vector<Share>& shares, std::size_t count, Jobs& jobs, const Work& work) {
    const std::size_t tasks = (count + cars_per_task - 1) / cars_per_task;
    shares.resize(std::max(shares.size(), tasks));
    jobs.for_each_run(count, cars_per_task,
                      [&](std::size_t first, std::size_t end) { work(shares[first / cars_per_task], first, end); });
    return std::span(shares).first(tasks);
}

void mark_first_touches(std::span<Bump> bumps, Touching& touching) {
    auto known = touching.begin();
    for (Bump& bump : bumps) {
        known = std::find_if(known, touching.end(), [&](const auto& pair) { return pair >= bump.ids; });
        bump.began = known == touching.end() || *known != bump.ids;
    }
    touching.resize(bumps.size());
    std::ranges::transform(bumps, touching.begin(), &Bump::ids);
}

/// The cars and then the obstacles, under one count.
class Items {
public:
    Items(const Traffic& traffic, std::span<const Obstacle> obstacles)
        : cars_(traffic.cars()), roster_(&traffic.roster()), obstacles_(obstacles) {}

    std::size_t size() const { return cars_.size() + obstacles_.size(); }

    Obstacle operator[](std::size_t item) const {
        if (item >= cars_.size()) {
            return obstacles_[item - cars_.size()];
        }
        const Car& car = cars_[item];
        return {roster_->ids[item], &roster_->bumpers[item], raised(car.position, car.height), car.heading,
                car.velocity};
    }

    std::optional<Bump> bump_of(Grid::Pair pair) const {
        Obstacle a = (*this)[pair.first];
        Obstacle b = (*this)[pair.second];
        if (b.id < a.id) {
            std::swap(a, b);
            std::swap(pair.first, pair.second);
        }
        const Footprint of_a = footprint_of(*a.bumper, a.position, a.heading);
        const Footprint of_b = footprint_of(*b.bumper, b.position, b.heading);
        const std::optional<Overlap> overlap = can_bump(*a.bumper, *b.bumper) ? overlap_of(of_a, of_b) : std::nullopt;
        if (!overlap) {
            return {};
        }
        return Bump{{a.id, b.id}, {pair.first, pair.second}, *overlap, std::min(of_a.height, of_b.height)};
    }

private:
    std::span<const Car> cars_;
    const Traffic::Roster* roster_;
    std::span<const Obstacle> obstacles_;
};

} // namespace

struct Stepper::Work {
    Drive* drive = nullptr;
    Grid grid;
    Ground ground;
    std::vector<Circle> circles;
    std::vector<Share> shares;
    std::vector<Bump> bumps;
    std::vector<Nudge> nudges;
    std::vector<Ground::Memo> memos;

    void find_bumps(const Items& items, Jobs& jobs);
    void resolve_bumps(const Items& items);
};

void Stepper::Work::find_bumps(const Items& items, Jobs& jobs) {
    circles.resize(items.size());
    std::size_t count = 0;
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        const Obstacle one = items[item];
        circles[count] = {flat(one.position), one.bumper->reach, item};
        count += one.bumper->role != Role::none ? 1 : 0;
    }
    grid.build(std::span(circles).first(count));

    const auto search = [&](Share& share, std::size_t first, std::size_t end) {
        share.pairs.clear();
        share.bumps.clear();
        grid.find_pairs(first, end, share.pairs);
        for (const Grid::Pair& pair : share.pairs) {
            if (const std::optional<Bump> found = items.bump_of(pair)) {
                share.bumps.push_back(*found);
            }
        }
    };
    bumps.clear();
    for (const Share& share : in_shares(shares, count, jobs, search)) {
        bumps.insert(bumps.end(), share.bumps.begin(), share.bumps.end());
    }
    std::ranges::sort(bumps, {}, [](const Bump& bump) { return std::uint64_t{bump.ids[0]} << 32 | bump.ids[1]; });
}

// Each pair sees the speeds that the pairs before it have left. If all saw the same speeds, a car that met three posts
// at once would be stopped three times over, and leave faster than it came.
void Stepper::Work::resolve_bumps(const Items& items) {
    nudges.assign(items.size(), {});
    for (Bump& bump : bumps) {
        const std::array sides{items[bump.items[0]], items[bump.items[1]]};
        const auto velocity = [&](std::size_t i) { return sides[i].velocity + nudges[bump.items[i]].velocity; };
        const Flat relative = velocity(1) - velocity(0);
        const auto [on_a, on_b] = resolve(*sides[0].bumper, *sides[1].bumper, bump.overlap, relative);
        bump.closing = -dot(relative, bump.overlap.normal);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (const Nudge& nudge = i == 0 ? on_a : on_b; sides[i].bumper->role != Role::scenery) {
                bump.change[i] = nudge.velocity;
                nudges[bump.items[i]].shift += nudge.shift;
                nudges[bump.items[i]].velocity += nudge.velocity;
            }
        }
    }
}

Stepper::Stepper(Simd simd) : work_(std::make_unique<Work>(Work{drive_for(simd)})) {}
Stepper::~Stepper() = default;

std::span<const Bump> Stepper::bump(Traffic& traffic, Touching& touching, std::span<const Obstacle> obstacles,
                                    Jobs& jobs) {
    const Items items(traffic, obstacles);
    work_->find_bumps(items, jobs);
    work_->resolve_bumps(items);
    mark_first_touches(work_->bumps, touching);
    return work_->bumps;
}

void Stepper::move(Traffic& traffic, const physics::Scene& scene, float gravity, float dt, Jobs& jobs) {
    const std::span<Car> cars = traffic.cars();
    const std::span<const Handling> handlings = traffic.roster().handlings;
    Ground& ground = work_->ground;
    std::vector<Ground::Memo>& memos = work_->memos;
    if (ground.refresh(scene, cars.size())) {
        memos.clear();
    }
    memos.resize(cars.size());

    const auto settle = [&](std::size_t i) {
        const float ceiling = highest_ground(cars[i], handlings[i], dt);
        follow_ground(cars[i], handlings[i], ground.under(scene, cars[i].position, ceiling, memos[i]), gravity, dt);
    };
    const auto advance = [&](Share& share, std::size_t first, std::size_t end) {
        work_->drive(cars.subspan(first, end - first), handlings.subspan(first),
                     std::span(work_->nudges).subspan(first), dt);

        // Most cars are on the facet that they were on. The others find their tiles first, so that the facets of
        // all are on their way from memory before any is read.
        std::array<std::size_t, cars_per_task> strays;
        std::size_t count = 0;
        for (std::size_t i = first; i < end; ++i) {
            strays[count] = i;
            count += memos[i].holds(cars[i].position) ? 0 : 1;
        }
        share.unmapped.clear();
        for (const std::size_t i : std::span(strays).first(count)) {
            if (!ground.find_tile(cars[i].position, memos[i])) {
                share.unmapped.push_back(i);
            }
        }
        for (const std::size_t i : std::span(strays).first(count)) {
            ground.find_facet(cars[i].position, memos[i]);
        }
        for (std::size_t i = first; i < end; ++i) {
            if (memos[i].is_mapped()) {
                settle(i);
            }
        }
    };
    for (const Share& share : in_shares(work_->shares, cars.size(), jobs, advance)) {
        for (const std::size_t i : share.unmapped) {
            ground.load(scene, cars[i].position);
            ground.find_tile(cars[i].position, memos[i]);
            settle(i);
        }
    }
}

} // namespace crumple::arcade
