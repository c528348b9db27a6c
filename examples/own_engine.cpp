// A host with a job system and a renderer of its own. It links nothing of Crumple's but the simulation.
//
//     cd samples && example_own_engine wreck.png
#include <crumple/control.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <thread>

namespace {

using namespace crumple;

/// Stands for the game's job system, which would keep its threads.
class Jobs : public Executor {
public:
    std::uint32_t concurrency() const override { return 2; }

    void run(std::uint32_t count, void (*task)(void*), void* context) override {
        std::vector<std::jthread> workers(count);
        for (std::jthread& worker : workers) {
            worker = std::jthread(task, context);
        }
        tasks += count;
    }

    std::uint32_t tasks = 0;
};

/// Stands for the game's copies of dented meshes on its GPU.
class DentedBuffers {
public:
    void update(std::span<const Drawable> drawables) {
        std::map<Key, Buffer> live;
        for (const Drawable& drawable : drawables) {
            for (const DeformedMesh& mesh : drawable.deformed) {
                const Key key{drawable.deformed_id, mesh.mesh};
                send(mesh, live[key] = std::move(buffers_[key]));
            }
        }
        buffers_ = std::move(live);
    }

    std::span<const Vec3> positions(const Drawable& drawable, std::uint32_t mesh) const {
        const auto dented = buffers_.find({drawable.deformed_id, mesh});
        return dented != buffers_.end() ? dented->second.positions : drawable.model->meshes[mesh].positions;
    }

    std::size_t sent = 0, spared = 0;

private:
    using Key = std::pair<std::uint64_t, std::uint32_t>;
    struct Buffer {
        std::vector<Vec3> positions;
        std::uint64_t version = 0;
    };

    void send(const DeformedMesh& mesh, Buffer& buffer) {
        if (!buffer.positions.empty() && buffer.version == mesh.version) {
            return;
        }
        const bool is_one_behind = !buffer.positions.empty() && buffer.version + 1 == mesh.version;
        const std::size_t first = is_one_behind ? mesh.first_changed : 0;
        const std::size_t count = is_one_behind ? mesh.changed_count : mesh.positions.size();
        buffer.positions.resize(mesh.positions.size());
        std::ranges::copy(mesh.positions.subspan(first, count), buffer.positions.data() + first);
        buffer.version = mesh.version;
        sent += count;
        spared += mesh.positions.size() - count;
    }

    std::map<Key, Buffer> buffers_;
};

/// A view from the side, 80 pixels to the metre, in which each vertex is a dot.
class Picture {
public:
    explicit Picture(Vec3 middle) : middle_(middle) {}

    void draw(const Drawable& drawable, const DentedBuffers& buffers) {
        const Model& model = *drawable.model;
        for (const Node& node : model.nodes) {
            for (const std::uint32_t mesh : node.meshes) {
                for (Vec3 point : buffers.positions(drawable, mesh)) {
                    for (const Node* at = &node; at; at = at->parent ? &model.nodes[*at->parent] : nullptr) {
                        point = moved(at->transform, point);
                    }
                    plot(moved(drawable.transform, point));
                }
            }
        }
    }

    Image image{480, 200, std::vector<std::uint8_t>(std::size_t{480} * 200 * 4, 255)};

private:
    static Vec3 moved(const Affine& by, Vec3 p) {
        const auto row = [&](float Vec3::* k) { return by.x.*k * p.x + by.y.*k * p.y + by.z.*k * p.z + by.origin.*k; };
        return {row(&Vec3::x), row(&Vec3::y), row(&Vec3::z)};
    }

    void plot(Vec3 point) {
        const long x = 240 + std::lround((point.z - middle_.z) * 80);
        const long y = 100 - std::lround((point.y - middle_.y) * 80);
        if (x >= 0 && x < 480 && y >= 0 && y < 200) {
            std::fill_n(image.pixels.begin() + 4 * (y * 480 + x), 3, 0);
        }
    }

    Vec3 middle_;
};

Image draw(World& world, Entity subject, const DentedBuffers& buffers) {
    Picture picture(world.state(subject)->position);
    for (const Drawable& drawable : world.drawables()) {
        if (drawable.entity == subject) {
            picture.draw(drawable, buffers);
        }
    }
    return picture.image;
}

Status run(const char* picture_path) {
    Jobs jobs;
    Result<World> world = World::create({}, {.executor = &jobs});
    if (!world) {
        return world.error();
    }
    const std::string loaded =
        Controller(*world).run(R"({"command": "space3d.load", "params": {"path": "car-crash.scene.json"}})");
    const Result<Entity> car = world->find("Car");
    if (!car) {
        return Error{ErrorCode::file, "", loaded};
    }

    // One car alone is not worth a task.
    for (int i = 0; i < 32; ++i) {
        const Transform3D place{{10, 0.8f, -6 * static_cast<float>(i)}};
        if (const auto parked = world->spawn("", {.transform = place, .vehicle = Vehicle{}}); !parked) {
            return parked.error();
        }
    }

    DentedBuffers buffers;
    Status status = world->set_input(*car, {.throttle = 1});
    for (int frame = 0; frame < 360 && status; ++frame) {
        status = world->step();
        buffers.update(world->drawables());
    }
    if (!status) {
        return status;
    }

    DentedBuffers sent_whole;
    sent_whole.update(world->drawables());
    const Image image = draw(*world, *car, buffers);
    std::printf("ran %u tasks, sent %zu vertices and was spared %zu\nwith whole meshes the picture is %s\n", jobs.tasks,
                buffers.sent, buffers.spared, image == draw(*world, *car, sent_whole) ? "the same" : "different");
    return save_png(image, picture_path);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested or cannot fail
int main(int count, char** arguments) {
    const Status status = run(count > 1 ? arguments[1] : "wreck.png");
    if (!status) {
        std::fprintf(stderr, "%s\n", to_string(status.error()).c_str());
    }
    return status ? 0 : 1;
}
