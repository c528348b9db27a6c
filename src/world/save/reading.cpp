#include "world/save/reading.hpp"

#include "models/deform/hull.hpp"
#include "world/defs/torn_def.hpp"
#include "world/save/checks.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

using cbor::Item;
using Scope = StateRow::Scope;

/// The members of a map, each of which must be consumed.
class Members {
public:
    /// `map` is null for one that the file lacks.
    explicit Members(const Item* map) : is_map_(map == nullptr || map->item_type() == cbor::ItemType::map) {
        Item::Children all = map != nullptr && is_map_ ? map->children() : Item::Children();
        while (const std::optional<Item> key = all.next()) {
            members_.push_back({key->content(), *all.next()});
        }
    }

    /// Null if there is none.
    const Item* take(std::string_view key) {
        const auto found = std::ranges::find(members_, key, &Member::key);
        if (found == members_.end()) {
            return nullptr;
        }
        found->is_taken = true;
        return &found->value;
    }

    template <class T> Result<T> take_value(std::string_view key) {
        const Item* item = take(key);
        return item ? within(key, unpacked<T>(*item)) : T{};
    }

    template <class T> Result<T> take_record() {
        T object{};
        for (const Field& row : type_of<T>().fields) {
            if (const Item* item = take(row.name)) {
                CRUMPLE_TRY(within(row.name, unpack(*item, row.type(), row.member(&object))));
            }
        }
        CRUMPLE_TRY(validate(object));
        return object;
    }

    Status check_all_taken() const {
        const auto left = std::ranges::find(members_, false, &Member::is_taken);
        return left == members_.end() ? expect(is_map_) : unknown_key(left->key);
    }

private:
    struct Member {
        std::string_view key;
        Item value;
        bool is_taken = false;
    };

    bool is_map_;
    std::vector<Member> members_;
};

class Reader {
public:
    Reader(Simulation& sim, FileFinder& files, std::vector<Item> items)
        : sim_(sim), files_(files), items_(std::move(items)), physics_(items_.size()), dirty_(items_.size()) {}

    Status read(const Item& globals) {
        Members members(&globals);
        CRUMPLE_TRY(within("world", load_rows(Scope::global, 0, members)));
        CRUMPLE_TRY(within("world", members.check_all_taken()));
        CRUMPLE_TRY(within("world.origin", validate(type_of<DVec3>(), &sim_.globals.origin, origin_range)));
        sim_.configure(sim_.globals.config);

        CRUMPLE_TRY(for_each_entity(&Reader::define_unless_dependent));
        for (Index index = 0; index < items_.size(); ++index) {
            CRUMPLE_TRY(about(index, check_tear(sim_.entities, index)));
        }
        for (const Index index : dependants_) {
            CRUMPLE_TRY(about(index, define(index)));
        }
        CRUMPLE_TRY(for_each_entity(&Reader::load_state));
        std::ranges::stable_sort(ordered_, {}, &OrderedValue::position);
        for (const auto& [position, row, index, item] : ordered_) {
            CRUMPLE_TRY(about(index, load_row(*row, index, item ? &*item : nullptr)));
        }
        CRUMPLE_TRY(for_each_entity(&Reader::add_body));
        CRUMPLE_TRY(for_each_entity(&Reader::add_joints));
        // Last, since each new body and joint wakes those around it.
        for (Index index = 0; index < physics_.size(); ++index) {
            if (physics_[index].body) {
                sim_.scene->resume(index, physics_[index].body->progress);
            }
        }
        sim_.scene->set_dirty_flags(dirty_);
        return {};
    }

private:
    struct OrderedValue {
        std::uint32_t position;
        const StateRow* row;
        Index index;
        std::optional<Item> item;
    };

    Status about(Index index, const Status& status) const {
        if (status) {
            return {};
        }
        const Item name = items_[index]["name"];
        return within(name.item_type() == cbor::ItemType::text ? name.content() : "", status);
    }

    Status for_each_entity(Status (Reader::*read_one)(Index)) {
        for (Index index = 0; index < items_.size(); ++index) {
            CRUMPLE_TRY(about(index, (this->*read_one)(index)));
        }
        return {};
    }

    // A part or a lost wheel is compiled with the help of its carrier, which may come after it.
    Status define_unless_dependent(Index index) {
        const Item& item = items_[index];
        if (item["components"]["DetachablePart"].item_type() == cbor::ItemType::null &&
            item["lost_wheel"].item_type() == cbor::ItemType::null) {
            return define(index);
        }
        dependants_.push_back(index);
        return {};
    }

    Status define(Index index) {
        Members members(&items_[index]);
        CRUMPLE_TRY_ASSIGN(SavedDescription saved, members.take_record<SavedDescription>());
        Registry& entities = sim_.entities;
        entities.slots.set(index, {saved.generation});
        if (!saved.components) {
            entities.vacant.edit().insert(index);
            return {};
        }
        CRUMPLE_TRY(expect(saved.generation > 0 && entities.names.edit().emplace(saved.name, index).second, "name"));
        files_.find_all(*saved.components);
        CRUMPLE_TRY_ASSIGN(DefPtr def,
                           within("components", sim_.cutouts.compile(saved.name, *std::move(saved.components), {})));
        CRUMPLE_TRY_ASSIGN(def, with_saved_resolution(std::move(def), items_[index]));
        if (saved.tear) {
            CRUMPLE_TRY_ASSIGN(def, within("tear", torn(*def, *saved.tear)));
        }
        if (saved.lost_wheel) {
            CRUMPLE_TRY_ASSIGN(const auto piece, members.take_value<std::optional<DebrisPiece>>("debris"));
            CRUMPLE_TRY(expect(piece && could_be_lost_wheel(*def), "lost_wheel"));
            def = sim_.debris.as_lost_wheel(*def, piece->source, *saved.lost_wheel);
        }
        if (def->components.part) {
            CRUMPLE_TRY(check_carrier(entities, def->components.part->vehicle));
            sim_.state.parts.carried.edit(def->components.part->vehicle.index).push_back(index);
        }
        entities.redefine(index, std::move(def));
        return {};
    }

    // A structure's default resolution follows its shape. If its model now reads otherwise, the saved one holds.
    Result<DefPtr> with_saved_resolution(DefPtr def, const Item& item) const {
        if (!def->structure_params || def->components.soft_body->resolution) {
            return def;
        }
        const Item awake = item["structure"]["shape"];
        const Item lattice = awake.item_type() == cbor::ItemType::map ? awake : item["scars"]["lattice"];
        const auto saved = unpacked<std::vector<std::uint32_t>>(lattice["desc"]["resolution"]);
        if (!saved || std::ranges::equal(*saved, def->structure_params->layout->grid.nodes)) {
            return def;
        }
        Components components = def->components;
        components.soft_body->resolution = *saved;
        return within("components", sim_.cutouts.compile(def->name, std::move(components), {}));
    }

    Status load_row(const StateRow& row, Index index, const Item* item) {
        return within(row.name, row.load(sim_.state.store_of(row), index, item, sim_.entities));
    }

    Status load_rows(Scope scope, Index index, Members& members) {
        for (const StateRow& row : State::rows()) {
            if (row.scope == scope && row.position == nullptr) {
                CRUMPLE_TRY(load_row(row, index, members.take(row.name)));
            }
        }
        return {};
    }

    Status load_state(Index index) {
        Members members(&items_[index]);
        Members layout(members.take(layout_key));
        CRUMPLE_TRY_ASSIGN(dirty_[index], layout.take_value<std::uint32_t>(dirty_key));
        if (!sim_.entities.entity(index)) {
            return {};
        }
        for (const Field& described : type_of<SavedDescription>().fields) {
            members.take(described.name);
        }
        CRUMPLE_TRY(within(layout_key, load_rows(Scope::layout, index, layout)));
        CRUMPLE_TRY(load_rows(Scope::entity, index, members));
        for (const StateRow& row : State::rows()) {
            if (row.position != nullptr) {
                CRUMPLE_TRY_ASSIGN(const auto position, layout.take_value<std::uint32_t>(row.name));
                const Item* item = members.take(row.name);
                ordered_.push_back({position, &row, index, item ? std::optional(*item) : std::nullopt});
            }
        }
        CRUMPLE_TRY_ASSIGN(physics_[index], members.take_record<SavedPhysics>());
        CRUMPLE_TRY(layout.check_all_taken());
        return members.check_all_taken();
    }

    Status restore_colliders(Index index, const SavedBody& saved, physics::BodyDef& body) const {
        if (const std::vector<Vec3>& corners = sim_.state.parts.hulls[index]; !corners.empty()) {
            CRUMPLE_TRY(
                expect(sim_.state.parts.mounts[index] && corners.size() <= deform::max_piece_vertices, "dented_hull"));
            const Result<physics::SolidPtr> hull = physics::make_hull(corners);
            CRUMPLE_TRY(expect(static_cast<bool>(hull), "dented_hull"));
            body.colliders[0].solid = *hull;
        }
        if (body.colliders.size() == saved.colliders.size()) {
            for (std::size_t i = 0; i < body.colliders.size(); ++i) {
                body.colliders[i].pose = saved.colliders[i];
            }
            return {};
        }
        // In versions 1 and 2, flush parts are colliders too. The others stay where the dents put them.
        const auto flush = std::ranges::count_if(sim_.state.parts.carried[index], [&](Index part) {
            return sim_.state.parts.is_in(PartPhase::attached, part) && sim_.bodies.is_flush(part);
        });
        return expect(std::ssize(body.colliders) + flush == std::ssize(saved.colliders), "body.colliders");
    }

    Status add_body(Index index) {
        if (!sim_.entities.entity(index)) {
            return {};
        }
        CRUMPLE_TRY(check_consistent(sim_.state, index, physics_[index]));
        sim_.arcade.update(index);
        sim_.state.structures.add(index, sim_.entities);
        const std::optional<SavedBody>& saved = physics_[index].body;
        if (!saved) {
            return {};
        }
        physics::BodyDef body =
            sim_.state.parts.mounts[index] ? *sim_.entities.def(index).body : sim_.bodies.assemble(index, saved->bent);
        CRUMPLE_TRY(restore_colliders(index, *saved, body));
        CRUMPLE_TRY(expect(saved->wheels.empty() || body.wheels.size() == saved->wheels.size(), "body.wheels"));
        for (std::size_t i = 0; i < saved->wheels.size(); ++i) {
            body.wheels[i].pose = saved->wheels[i];
        }
        body.mass = saved->mass;
        body.ignored = saved->ignored.value_or(physics::no_body);
        body.ghost = sim_.state.structures.awake.contains(index);
        sim_.scene->add_body(index, body, {saved->progress.center});
        sim_.vehicles.fit(index, body);
        return {};
    }

    Status add_joints(Index holder) {
        const SavedPhysics& saved = physics_[holder];
        for (std::int32_t index = single_joint; index < std::ssize(saved.joints); ++index) {
            if (const std::optional<SavedJoint>& joint = index == single_joint ? saved.joint : saved.joints[index]) {
                const auto [a, b] = std::pair(joint->def.a, joint->def.b);
                CRUMPLE_TRY(expect(a == holder, "joint"));
                CRUMPLE_TRY(expect(b == physics::no_body || (b != a && sim_.scene->has_body(b)), "joint.b"));
                sim_.joints.put_back(joint_id(holder, index), *joint);
            }
        }
        return {};
    }

    Simulation& sim_;
    FileFinder& files_;
    std::vector<Item> items_;
    std::vector<Index> dependants_;
    std::vector<OrderedValue> ordered_;
    std::vector<SavedPhysics> physics_;
    std::vector<std::uint32_t> dirty_;
};

} // namespace

Status read_world(Simulation& sim, const Item& globals, const Item& entities, FileFinder& files) {
    if (entities.item_type() != cbor::ItemType::list || entities.child_count() > physics::max_bodies) {
        return fail(ErrorCode::corrupt, "entities", "must be a list of at most {}", physics::max_bodies);
    }
    std::vector<Item> items;
    for (Item::Children all = entities.children(); const std::optional<Item> item = all.next();) {
        CRUMPLE_TRY(expect(item->item_type() == cbor::ItemType::map, "entities"));
        items.push_back(*item);
    }
    return Reader(sim, files, std::move(items)).read(globals);
}

} // namespace crumple::world
