// Saved worlds with a good checksum, and a state that no run could have come to. Fuzzing found each kind.
#include "io/bytes.hpp"
#include "io/cbor.hpp"
#include "support/track.hpp"
#include "world/save/header.hpp"

namespace crumple::test {
namespace {

class ForgedWorld : public testing::Test {
protected:
    ForgedWorld() {
        must(world.step(27));
        content = must(world::unwrap(as_chars(must(world.save_bytes()))));
    }

    cbor::Item entity(const char* name) const {
        cbor::Item::Children all = must(cbor::Item::parse(content))["entities"].children();
        for (std::uint32_t i = 0; i < must(world.find(name)).index; ++i) {
            all.next();
        }
        return *all.next();
    }

    /// Restores the world with `forgery` in the place of `item`.
    Result<Restored> restore(const cbor::Item& item) {
        std::string forged = content;
        forged.replace(item.encoded().data() - content.data(), item.encoded().size(), forgery.written());
        return world.restore_bytes(to_bytes(must(world::wrap(forged))));
    }

    World world = must(scenes::everything());
    std::string content;
    cbor::Writer forgery;
};

TEST_F(ForgedWorld, with_a_replica_whose_structure_is_awake_is_refused) {
    forgery.integer(0);
    EXPECT_TRUE(refused(restore(entity("Jelly")["replica"]), ErrorCode::corrupt, "structure"));
}

TEST_F(ForgedWorld, with_an_arcade_car_whose_motion_would_overflow_is_refused) {
    forgery.number(3e38f);
    const cbor::Item car = entity("Bumping")["arcade"];
    for (const cbor::Item& item : {car["yaw_rate"], car["velocity"]["x"], car["heading"]["z"], car["steer"]}) {
        EXPECT_TRUE(refused(restore(item), ErrorCode::corrupt, "arcade"));
    }
}

} // namespace
} // namespace crumple::test
