#include "core/error.hpp"
#include "core/fields.hpp"
#include "core/names.hpp"
#include "support/expect.hpp"

namespace crumple {
namespace {

using test::refused;

struct Spring {
    float rate = 1;
    std::optional<float> stop;
};

struct Cart {
    std::string name;
    Quat rotation;
    std::vector<Spring> springs{{}, {}};
};

const Type& describe(Tag<Spring>) {
    static const Type type = record<Spring>("Spring", field<&Spring::rate>("rate", "N/m", {0.1, 10}, "Rate"),
                                            field<&Spring::stop>("stop", "m", fraction, "Stop"));
    return type;
}

Status check_cart(const Cart& cart) {
    return cart.springs.empty() ? fail(ErrorCode::range, "springs", "needs one") : Status();
}

const Type& describe(Tag<Cart>) {
    static const Type type =
        record<Cart>("Cart", field<&Cart::name>("name", "Name"), field<&Cart::rotation>("rotation", "Rotation"),
                     field<&Cart::springs>("springs", "Springs"))
            .checked_by<Cart, check_cart>()
            .refused_as(ErrorCode::vehicle_desc);
    return type;
}

template <class... Rows> constexpr bool makes_a_cart_table = requires(Rows... rows) { record<Cart>("Cart", rows...); };

TEST(Fields, a_table_that_lacks_a_row_does_not_compile) {
    EXPECT_TRUE((makes_a_cart_table<Field, Field, Field>));
    EXPECT_FALSE((makes_a_cart_table<Field, Field>));
}

TEST(Fields, a_value_out_of_range_is_named_by_its_path) {
    Cart cart;
    cart.springs[1].rate = 0.1f;
    EXPECT_TRUE(validate(cart));
    cart.springs[1].stop = 2;
    EXPECT_TRUE(refused(validate(cart), ErrorCode::vehicle_desc, "springs[1].stop: must be from 0 to 1, not 2"));
    EXPECT_TRUE(refused(validate(Spring{.rate = NAN}), ErrorCode::range, "rate: must be a finite number"));
    EXPECT_TRUE(refused(validate(Cart{.rotation = {0, 0, 0, 0}}), ErrorCode::vehicle_desc, "rotation"));
    EXPECT_TRUE(refused(validate(Cart{.springs = {}}), ErrorCode::vehicle_desc, "springs: needs one"));
}

TEST(Fields, the_hash_sees_every_member) {
    const std::uint64_t plain = hash_of(Cart{});
    EXPECT_EQ(hash_of(Cart{}), plain);
    EXPECT_NE(hash_of(Cart{.name = "a"}), plain);
    EXPECT_NE(hash_of(Cart{.rotation = {0, 1, 0, 0}}), plain);
    EXPECT_NE(hash_of(Cart{.springs = {{}, {.stop = 0}}}), plain);
}

TEST(Names, camel_case_names_snake_case) {
    EXPECT_TRUE(same_name("maxSpeed", "max_speed"));
    EXPECT_FALSE(same_name("maxSpeed", "min_speed"));
}

TEST(Names, a_near_name_is_suggested_and_otherwise_all_are_listed) {
    const std::array<std::string_view, 3> known{"mass", "drag", "downforce"};
    EXPECT_EQ(suggest("mas", known), "did you mean 'mass'?");
    EXPECT_EQ(suggest("colour", known), "the choices are mass, drag, downforce");
}

} // namespace
} // namespace crumple
