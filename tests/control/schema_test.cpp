#include "control/command.hpp"
#include "control/driver.hpp"

namespace crumple::test {
namespace {

using control::schema;

TEST(Schema, a_field_has_its_type_range_unit_help_and_default) {
    const Json density = at(schema(type_of<Body>()), "properties.density");
    EXPECT_EQ(text(density, "type"), "number");
    EXPECT_EQ(number(density, "minimum"), 1e-3);
    EXPECT_EQ(number(density, "maximum"), 1e6);
    EXPECT_EQ(text(density, "x-unit"), "kg/m³");
    EXPECT_THAT(text(density, "description"), testing::HasSubstr("mass"));
    EXPECT_EQ(number(density, "default"), 1000);
}

TEST(Schema, names_optionals_and_required_fields_are_marked) {
    const Json body = schema(type_of<Body>());
    EXPECT_EQ(line(body, "properties.kind.enum"), R"(["Fixed", "Kinematic", "Dynamic"])");
    EXPECT_EQ(line(body, "properties.mass.type"), R"(["number", "null"])");
    EXPECT_EQ(line(body, "additionalProperties"), "false");
    EXPECT_EQ(line(schema(type_of<DetachablePart>()), "required"), R"(["vehicle"])");
}

TEST(Schema, a_shape_refers_to_itself) {
    const Json body = schema(type_of<Body>());
    EXPECT_EQ(text(body, "properties.shape.$ref"), "#/$defs/Shape");
    EXPECT_EQ(text(body, "$defs.Shape.properties.Compound.properties.children.items.properties.shape.$ref"),
              "#/$defs/Shape");
}

TEST(Schema, a_record_has_the_defaults_of_the_place_where_it_stands) {
    const Json tires = schema(type_of<TireDesc>());
    EXPECT_FLOAT_EQ(number(tires, "properties.lateral.properties.b.default"), TireDesc{}.lateral.b);
    EXPECT_FLOAT_EQ(number(tires, "properties.longitudinal.properties.b.default"), TireDesc{}.longitudinal.b);
}

TEST(Schema, the_fields_of_a_patch_stand_among_the_parameters_with_no_defaults) {
    const Json params = schema(must(control::find_command("space3d.vehicle.input"))->params());
    EXPECT_EQ(line(params, "required"), R"(["entity"])");
    EXPECT_EQ(number(params, "properties.steer.minimum"), -1);
    EXPECT_EQ(at(params, "properties.steer").find("default"), nullptr);
}

} // namespace
} // namespace crumple::test
