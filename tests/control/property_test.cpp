#include "support/expect.hpp"

#include <crumple/property.hpp>

#include <algorithm>

namespace crumple::test {
namespace {

Property member_named(const Property& record, std::string_view name) {
    std::size_t index = 0;
    while (index < record.size() && record.at(index).name() != name) {
        ++index;
    }
    return record.at(index);
}

TEST(Property, edits_components_by_their_fields) {
    Components crate{.body = Body{}};
    const Property root(crate);
    const std::uint64_t before = root.hash();
    const Property body = member_named(root, "Body").at(0);
    const Property mass = member_named(body, "mass");
    EXPECT_EQ(std::tuple(mass.kind(), mass.held_kind(), mass.unit(), mass.size(), mass.number_count()),
              std::tuple(Property::Kind::optional, Property::Kind::numbers, "kg", 0U, 1U));
    EXPECT_GT(mass.least(), 0);
    mass.set_present(true);
    mass.at(0).numbers()[0] = 25;
    mass.set_present(true);
    member_named(body, "sensor").set_value(1);
    member_named(body, "layer").set_value(-3);
    const Property surface = member_named(body, "surface");
    surface.set_value(std::ranges::find(surface.choices(), "ice") - surface.choices().begin());

    EXPECT_EQ(std::tuple(crate.body->mass, crate.body->sensor, crate.body->layer, crate.body->surface),
              std::tuple(25.0f, true, 0U, Surface::ice));
    EXPECT_NE(root.hash(), before);
}

TEST(Property, a_call_that_does_not_fit_changes_nothing) {
    Components crate{.body = Body{}};
    const Property root(crate);
    const std::uint64_t before = root.hash();
    for (const Property& unfit :
         {member_named(root, "Vehicle").at(0), member_named(member_named(root, "Body").at(0), "shape")}) {
        EXPECT_EQ(std::pair(unfit.kind(), unfit.size()), std::pair(Property::Kind::other, std::size_t{0}));
        EXPECT_TRUE(unfit.numbers().empty());
        unfit.set_value(1);
        unfit.set_present(true);
    }
    EXPECT_EQ(root.hash(), before);
}

} // namespace
} // namespace crumple::test
