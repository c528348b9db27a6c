#include "readings.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "world/fields.hpp"

#include <algorithm>
#include <map>

namespace crumple::python {
namespace {

constexpr std::size_t usual_wheels = 4;

struct Vertex {
    Entity entity;
    Vec3 position, normal, dent;
    float crumple = 0, scrape = 0;
};

// Commands report these three in other forms, so their tables are here. docs/python.md gives the meanings.

const Type& pose_table() {
    static const Type type =
        record<Pose>("Pose", field<&Pose::position>("position", ""), field<&Pose::rotation>("rotation", ""));
    return type;
}

const Type& event_table() {
    using T = Event;
    static const Type type = record<T>(
        "Event", field<&T::kind>("event", ""), field<&T::frame>("frame", ""), field<&T::entity>("entity", ""),
        field<&T::other>("other", ""), field<&T::point>("point", ""), field<&T::speed>("speed", ""),
        field<&T::depth>("depth", ""), field<&T::force>("force", ""), field<&T::body_health>("body_health", ""),
        field<&T::compartment>("compartment", ""), field<&T::repeated>("repeated", ""), field<&T::joint>("joint", ""),
        field<&T::pane>("pane", ""), field<&T::part>("part", ""), field<&T::sliding_speed>("sliding_speed", ""),
        field<&T::power>("power", ""), field<&T::surface>("surface", ""),
        field<&T::other_surface>("other_surface", ""));
    return type;
}

const Type& vertex_table() {
    using T = Vertex;
    static const Type type = record<T>("Vertex", field<&T::entity>("entity", ""), field<&T::position>("position", ""),
                                       field<&T::normal>("normal", ""), field<&T::dent>("dent", ""),
                                       field<&T::crumple>("crumple", ""), field<&T::scrape>("scrape", ""));
    return type;
}

template <class T> void write_all(const Layout& layout, std::span<const T> objects, std::byte* records) {
    for (const T& object : objects) {
        layout.write(&object, records);
        records += layout.size();
    }
}

template <class T> Records records_of(const Type& table, std::span<const T> objects) {
    const Layout& layout = layout_of(table.name);
    Records records{table.name, std::vector<std::byte>(objects.size() * layout.size())};
    write_all(layout, objects, records.bytes.data());
    return records;
}

/// Reads in chunks, so that a fleet passes through the CPU's cache only once. It restarts on a vehicle with more wheels
/// than the records hold. If they hold none, wheels are left out.
template <class T, class Read>
Result<Records> read_with_wheels(std::span<const Entity> entities, std::size_t wheels, const Read& read) {
    using Wheel = decltype(T::wheels)::value_type;
    Records records{.table = type_of<T>().name, .wheels = wheels, .wheel_table = type_of<Wheel>().name};
    const Layout& body = layout_of(records.table);
    const Layout& wheel = layout_of(records.wheel_table);
    const std::size_t stride = body.size() + wheels * wheel.size();
    records.bytes.reserve(entities.size() * stride);
    std::array<T, 16> chunk;
    for (std::size_t first = 0; first < entities.size(); first += chunk.size()) {
        const std::span<T> vehicles(chunk.data(), std::min(chunk.size(), entities.size() - first));
        CRUMPLE_TRY(read(first, vehicles));
        records.bytes.resize((first + vehicles.size()) * stride);
        std::byte* record = &records.bytes[first * stride];
        for (const T& vehicle : vehicles) {
            const std::span<const Wheel> own(vehicle.wheels.data(), wheels == 0 ? 0 : vehicle.wheels.size());
            if (own.size() > wheels) {
                return read_with_wheels<T>(entities, own.size(), read);
            }
            body.write(&vehicle, record);
            write_all(wheel, own, record + body.size());
            record += stride;
        }
    }
    return records;
}

template <class T>
Result<std::vector<T>> read_each(const World& world, std::span<const Entity> entities,
                                 Result<T> (World::*read)(Entity) const) {
    std::vector<T> all;
    all.reserve(entities.size());
    for (const Entity entity : entities) {
        Result<T> one = (world.*read)(entity);
        if (!one) {
            return about_entity(all.size(), one.error());
        }
        all.push_back(*std::move(one));
    }
    return all;
}

Model in_world(const Model& model, const Drawable& drawable) {
    return assets::baked(model, std::vector(model.nodes.size(), true), drawable.transform);
}

Model with_dents(const Drawable& drawable) {
    Model model = *drawable.model;
    for (const DeformedMesh& dented : drawable.deformed) {
        model.meshes[dented.mesh].positions.assign(dented.positions.begin(), dented.positions.end());
        model.meshes[dented.mesh].normals.assign(dented.normals.begin(), dented.normals.end());
        model.meshes[dented.mesh].wear.assign(dented.wear.begin(), dented.wear.end());
    }
    return model;
}

void add_meshes(const Drawable& drawable, std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices) {
    const Model whole = in_world(*drawable.model, drawable);
    const Model dented = drawable.deformed.empty() ? whole : in_world(with_dents(drawable), drawable);
    for (std::size_t m = 0; m < dented.meshes.size(); ++m) {
        const Mesh& mesh = dented.meshes[m];
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()) + index);
        }
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3 dent = mesh.positions[i] - whole.meshes[m].positions[i];
            const Vec2 wear = mesh.wear.empty() ? Vec2{} : mesh.wear[i];
            vertices.push_back({drawable.entity, mesh.positions[i], mesh.normals[i], dent, wear.x, wear.y});
        }
    }
}

} // namespace

const Layout& layout_of(std::string_view table) {
    static const std::map<std::string_view, Layout> layouts = [] {
        std::map<std::string_view, Layout> all;
        for (const auto type : {pose_table, event_table, vertex_table, type_of<EntityState>, type_of<Telemetry>,
                                type_of<WheelTelemetry>, type_of<DamageState>, type_of<WheelHealth>}) {
            all.emplace(type().name, type());
        }
        return all;
    }();
    return layouts.at(table);
}

Result<Records> read_poses(const World& world, std::span<const Entity> entities) {
    std::vector<Pose> poses(entities.size());
    CRUMPLE_TRY(world.poses(entities, poses));
    return records_of<Pose>(pose_table(), poses);
}

Result<Records> read_states(const World& world, std::span<const Entity> entities) {
    CRUMPLE_TRY_ASSIGN(const auto states, read_each(world, entities, &World::state));
    return records_of<EntityState>(type_of<EntityState>(), states);
}

Result<Records> read_health(const World& world, std::span<const Entity> entities) {
    CRUMPLE_TRY_ASSIGN(auto all, read_each(world, entities, &World::damage));
    return read_with_wheels<DamageState>(entities, usual_wheels, [&](std::size_t first, std::span<DamageState> health) {
        std::ranges::copy(std::span(all).subspan(first, health.size()), health.begin());
        return Status();
    });
}

Result<Records> read_telemetry(const World& world, std::span<const Entity> entities, bool with_wheels) {
    const std::size_t wheels = with_wheels ? usual_wheels : 0;
    return read_with_wheels<Telemetry>(entities, wheels,
                                       [&](std::size_t first, std::span<Telemetry> telemetry) -> Status {
                                           if (!world.telemetry(entities.subspan(first, telemetry.size()), telemetry)) {
                                               // It refuses the same entities, and counts them from the first.
                                               return read_each(world, entities, &World::input).error();
                                           }
                                           return {};
                                       });
}

Records to_records(std::span<const Event> events) { return records_of(event_table(), events); }

Result<Surfaces> read_meshes(World& world, std::span<const Entity> entities) {
    CRUMPLE_TRY_ASSIGN(const std::span<const Drawable> drawn, world.drawables(entities));
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const Drawable& drawable : drawn) {
        add_meshes(drawable, vertices, indices);
    }
    return Surfaces{records_of<Vertex>(vertex_table(), vertices), std::move(indices)};
}

Error about_entity(std::size_t place, const Error& error) {
    return {error.code, "entities[" + std::to_string(place) + "]", error.message};
}

} // namespace crumple::python
