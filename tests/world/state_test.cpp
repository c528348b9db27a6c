// What follows from the state tables.
#include "io/bytes.hpp"
#include "support/track.hpp"
#include "world/save/header.hpp"
#include "world/state_table.hpp"

#include <map>

namespace crumple::test {
namespace {

struct TwoMaps {
    world::DenseMap<float> dense;
    world::SparseMap<float> sparse;
};

template <class... Rows>
constexpr bool is_a_whole_table = requires(Rows... rows) { world::state_table<TwoMaps>(rows...); };
static_assert(is_a_whole_table<world::StateRow, world::StateRow> && !is_a_whole_table<world::StateRow>);

/// The first float of a document under each path, which leaves out the positions in lists.
void find_floats(const cbor::Item& item, const std::string& path, std::map<std::string, cbor::Item>& found) {
    if (item.item_type() == cbor::ItemType::float32 || item.item_type() == cbor::ItemType::float64) {
        found.emplace(path, item);
    }
    for (cbor::Item::Children all = item.children(); const std::optional<cbor::Item> child = all.next();) {
        if (item.item_type() == cbor::ItemType::map) {
            find_floats(*all.next(), path + '.' + std::string(child->content()), found);
        } else {
            find_floats(*child, path, found);
        }
    }
}

/// The rest is worked out from what the hash covers: a body's shapes and mass, and a lattice's constants and hulls.
bool is_running_state(std::string_view path) {
    const auto has = [&](std::string_view part) { return path.find(part) != std::string_view::npos; };
    const bool is_of_lattice = has(".lattice.") || has(".shape.");
    return !has(".components.") && !has(".body.mass.") && !has(".body.colliders.") && !has(".body.wheels.") &&
           (!is_of_lattice || has(".offsets") || has(".fitted_offsets"));
}

TEST(DenseMap, hashes_only_what_is_near_an_edit_and_gives_the_hash_of_a_new_map) {
    constexpr world::Index count = 10'000;
    std::size_t visited = 0;
    const auto add = [&](Hasher& hasher, float value) {
        hasher.add(value);
        ++visited;
    };
    world::DenseMap<float> map;
    std::vector<std::pair<world::Index, float>> edits;
    std::uint64_t before = map.hash(count, add);
    for (const world::Index index : {0U, 63U, 64U, 5000U, count - 1, count}) {
        edits.emplace_back(index, static_cast<float>(index + 1));
        map.set(index, edits.back().second);
        const world::Index covered = std::max(count, index + 1);
        visited = 0;
        const std::uint64_t after = map.hash(covered, add);
        EXPECT_LT(visited, count / 100);
        EXPECT_NE(after, std::exchange(before, after));

        world::DenseMap<float> anew;
        for (const auto& [where, value] : edits) {
            anew.set(where, value);
        }
        EXPECT_EQ(after, anew.hash(covered, add)) << index;
    }
}

TEST(StateTables, put_each_saved_number_into_the_hash_and_into_differences) {
    World world = must(scenes::everything());
    must(world.step(27));
    const std::string content = must(world::unwrap(as_chars(must(world.save_bytes()))));
    std::map<std::string, cbor::Item> floats;
    find_floats(must(cbor::Item::parse(content))["entities"], "", floats);
    std::erase_if(floats, [](const auto& each) { return !is_running_state(each.first); });
    ASSERT_GT(floats.size(), 150U);

    World changed = must(World::create());
    for (const auto& [path, item] : floats) {
        std::string forged = content;
        forged[item.encoded().data() - content.data() + item.encoded().size() - 1] ^= 1; // The lowest bit.
        ASSERT_TRUE(changed.restore_bytes(to_bytes(must(world::wrap(forged))))) << path;
        const std::optional<Difference> difference = world.difference(changed);
        ASSERT_TRUE(difference) << path;
        EXPECT_THAT(difference->field, testing::HasSubstr(path.substr(path.rfind('.') + 1)));
    }
}

} // namespace
} // namespace crumple::test
