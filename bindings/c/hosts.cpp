// For a game with physics of its own.
#include "worlds.hpp"

#include "control/codec.hpp"
#include "physics/fields.hpp"

using namespace crumple;
using namespace crumple::c;

namespace {

struct BodyObject {
    static constexpr std::string_view kind = "body";
    Body body;
};

/// Thrown to abort a step from the ground query, before anything has changed.
struct HostError {
    Error error;
};

CrumpleGroundQuery query_to_c(const GroundQuery& query) {
    return {.wheel = query.wheel,
            .vehicle = to_c(query.vehicle),
            .origin = to_c(query.ray.origin),
            .direction = to_c(query.ray.direction),
            .max_distance = query.ray.max_distance,
            .radius = query.radius,
            .half_width = query.half_width,
            .axle = to_c(query.axle)};
}

GroundHit hit_of(const CrumpleGroundHit& hit) {
    constexpr std::uint32_t no_surface = 255;
    return {.hit = hit.hit != 0,
            .distance = hit.distance,
            .normal = from_c(hit.normal),
            .friction = hit.friction,
            .surface = static_cast<Surface>(std::min(static_cast<std::uint32_t>(hit.surface), no_surface)),
            .velocity = from_c(hit.velocity),
            .inverse_mass = hit.inverse_mass,
            .body = hit.body};
}

/// Lays both arrays out with the host's sizes.
void ask_host(WorldObject& self, const CrumpleHostStep& step, std::span<const GroundQuery> queries,
              std::span<GroundHit> hits) {
    const auto query_at = [&](std::size_t i) {
        return std::span(self.queries).subspan(i * step.query_size, step.query_size);
    };
    const auto hit_at = [&](std::size_t i) { return std::span(self.hits).subspan(i * step.hit_size, step.hit_size); };
    const CrumpleGroundHit miss{.normal = to_c(GroundHit{}.normal), .friction = GroundHit{}.friction};
    self.queries.resize(queries.size() * step.query_size);
    self.hits.resize(hits.size() * step.hit_size);
    for (std::size_t i = 0; i < queries.size(); ++i) {
        write_one(query_to_c(queries[i]), query_at(i));
        write_one(miss, hit_at(i));
    }
    step.find_ground(step.context, reinterpret_cast<const CrumpleGroundQuery*>(self.queries.data()),
                     reinterpret_cast<CrumpleGroundHit*>(self.hits.data()), count_of(queries));
    for (std::size_t i = 0; i < hits.size(); ++i) {
        CrumpleGroundHit hit = miss;
        if (const Status read = read_one(hit_at(i), hit); !read) {
            throw HostError{at_element("hits", i, read.error())};
        }
        hits[i] = hit_of(hit);
    }
}

Status step_with_host(WorldObject& self, const CrumpleHostStep& step) {
    CRUMPLE_TRY(read_entities(step.hosted, step.hosted_count, "step.hosted", self.entities));
    GroundFinder find_ground;
    if (step.find_ground) {
        CRUMPLE_TRY(check_size(step.query_size, alignof(CrumpleGroundQuery), "step.query_size"));
        CRUMPLE_TRY(check_size(step.hit_size, alignof(CrumpleGroundHit), "step.hit_size"));
        find_ground = [&](auto queries, auto hits) { ask_host(self, step, queries, hits); };
    }
    self.impulses = {};
    try {
        CRUMPLE_TRY_ASSIGN(self.impulses, self.bridge.step(find_ground, self.entities));
    } catch (const HostError& refusal) {
        return refusal.error;
    }
    self.forget_events();
    self.after_step();
    return {};
}

CrumpleHostImpulse host_impulse_to_c(const HostImpulse& impulse) {
    return {.point = to_c(impulse.point),
            .body = impulse.body,
            .linear = to_c(impulse.linear),
            .angular = to_c(impulse.angular)};
}

CrumpleHostedImpulse hosted_impulse_to_c(const HostedImpulse& impulse) {
    return {.rebuilt = flag(impulse.rebuilt),
            .entity = to_c(impulse.entity),
            .linear = to_c(impulse.linear),
            .angular = to_c(impulse.angular)};
}

CrumpleBuild build_to_c(const BodyBuild& build) {
    return {.mass = build.mass,
            .center_of_mass = to_c(build.center_of_mass),
            .inertia = to_c(build.inertia),
            .inertia_products = to_c(build.inertia_products)};
}

CrumpleCollider collider_to_c(const MeshShape& shape) {
    return {.vertex_count = count_of(shape.vertices),
            .index_count = count_of(shape.indices),
            .vertices = array_as<CrumpleVec3>(shape.vertices),
            .indices = shape.indices.data()};
}

template <class Moving> BodyMotion motion_of(const Moving& moving) {
    return {as<Pose>(moving.pose), from_c(moving.linear_velocity), from_c(moving.angular_velocity)};
}

HostContact contact_of(const CrumpleHostContact& contact) {
    return {.entity = entity_of(contact.entity),
            .other = entity_of(contact.other),
            .point = from_c(contact.point),
            .normal = from_c(contact.normal),
            .impulse = contact.impulse,
            .approach_speed = contact.approach_speed};
}

/// A CrumpleProxy has the fields of a Proxy's `motion` as its own.
Error without_motion(Error error) {
    constexpr std::string_view member = ".motion";
    if (const std::size_t at = error.path.find(member); at != std::string::npos) {
        error.path.erase(at, member.size());
    }
    return error;
}

Status set_proxies(WorldObject& self) {
    self.proxies.clear();
    self.proxy_bodies.clear();
    for (const CrumpleProxy& given : self.given_proxies) {
        const Body* body = nullptr;
        if (given.body != 0) {
            const auto found = Handles<BodyObject>::find(given.body);
            if (!found) {
                return at_element("proxies", self.proxies.size(), found.error());
            }
            self.proxy_bodies.push_back(*found);
            body = &(*found)->body;
        }
        self.proxies.push_back({given.id, body, motion_of(given)});
    }
    const Status set = self.bridge.set_proxies(self.proxies);
    return set ? set : without_motion(set.error());
}

} // namespace

CrumpleStatus crumple_step_with_host(CrumpleWorld world, const CrumpleHostStep* step) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const CrumpleHostStep given, read_struct(step, "step"));
        return step_with_host(self, given);
    });
}

CrumpleStatus crumple_get_host_impulses(CrumpleWorld world, CrumpleHostImpulse* impulses, uint32_t capacity,
                                        uint32_t* count) {
    const List list{impulses, capacity, count, "impulses"};
    return with_world(world, [&](WorldObject& self) { return list.write(self.impulses.on_host, host_impulse_to_c); });
}

CrumpleStatus crumple_get_hosted_impulses(CrumpleWorld world, CrumpleHostedImpulse* impulses, uint32_t capacity,
                                          uint32_t* count) {
    const List list{impulses, capacity, count, "impulses"};
    return with_world(world,
                      [&](WorldObject& self) { return list.write(self.impulses.on_hosted, hosted_impulse_to_c); });
}

CrumpleStatus crumple_create_body(const char* json, CrumpleBody* body) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY(give(CrumpleBody{}, body, "body"));
        CRUMPLE_TRY(check_pointer(json, "json"));
        CRUMPLE_TRY_ASSIGN(const Json parsed, parse_json(json));
        CRUMPLE_TRY_ASSIGN(Body described, control::decoded<Body>({}, parsed));
        *body = Handles<BodyObject>::add(std::make_shared<BodyObject>(BodyObject{std::move(described)}));
        return {};
    });
}

CrumpleStatus crumple_destroy_body(CrumpleBody body) {
    return guarded([&] { return Handles<BodyObject>::remove(body); });
}

CrumpleStatus crumple_get_reach(CrumpleWorld world, CrumpleBounds* boxes, uint32_t capacity, uint32_t* count) {
    const List list{boxes, capacity, count, "boxes"};
    return with_world(world,
                      [&](WorldObject& self) { return list.write(self.bridge.reach(), as<CrumpleBounds, Bounds>); });
}

CrumpleStatus crumple_set_proxies(CrumpleWorld world, const CrumpleProxy* proxies, uint32_t count) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_all(proxies, count, "proxies", self.given_proxies, std::identity{}));
        return set_proxies(self);
    });
}

CrumpleStatus crumple_get_host_id(CrumpleWorld world, CrumpleEntity entity, CrumpleHostId* id) {
    return with_world(world, [&](WorldObject& self) -> Status {
        if (const std::optional<HostId> found = self.bridge.host_id(entity_of(entity))) {
            return give(*found, id, "id");
        }
        CRUMPLE_TRY_ASSIGN(const std::string name, self.world.name(entity_of(entity)));
        return fail(ErrorCode::component, "entity", "'{}' is no proxy", name);
    });
}

CrumpleStatus crumple_get_build(CrumpleWorld world, CrumpleEntity entity, CrumpleBuild* build) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const BodyBuild found, self.bridge.build(entity_of(entity)));
        return write_all(std::span(&found, 1), build, "build", build_to_c);
    });
}

CrumpleStatus crumple_get_colliders(CrumpleWorld world, CrumpleEntity entity, CrumpleCollider* colliders,
                                    uint32_t capacity, uint32_t* count) {
    const List list{colliders, capacity, count, "colliders"};
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(self.build, self.bridge.build(entity_of(entity)));
        return list.write(self.build.colliders, collider_to_c);
    });
}

CrumpleStatus crumple_follow(CrumpleWorld world, const CrumpleEntity* hosted, uint32_t count,
                             const CrumpleMotion* motions, const CrumpleHostContact* contacts, uint32_t contact_count) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(hosted, count, "hosted", self.entities));
        CRUMPLE_TRY(read_all(motions, count, "motions", self.hosted_motions, motion_of<CrumpleMotion>));
        CRUMPLE_TRY(read_all(contacts, contact_count, "contacts", self.contacts, contact_of));
        return self.bridge.follow(self.entities, self.hosted_motions, self.contacts);
    });
}
