// Pictures of models and worlds, with or without a display or a GPU. Link crumple::render. See docs/pictures.md.
#pragma once

#include <crumple/error.hpp>
#include <crumple/export.hpp>
#include <crumple/model.hpp>
#include <crumple/view.hpp>
#include <crumple/world.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace crumple {

/// The most pixels along either side of a picture.
inline constexpr std::uint32_t max_picture_size = 8192;

/// Settings that last as long as a Renderer.
struct RendererOptions {
    bool software = false;         ///< Draw on the processor even where there is a GPU, so that pictures repeat.
    Vec3 sun{0.60f, 0.76f, 0.12f}; ///< Direction towards the sun.
};

/// A handle to a model of one renderer. Once the model is removed, the renderer refuses the handle.
struct ModelId {
    std::uint32_t index = 0;      ///< Its slot in the renderer, which a later model may reuse.
    std::uint32_t generation = 0; ///< Tells the users of one slot apart. Zero in a handle to nothing.
    bool operator==(const ModelId&) const = default;
};

/// One model to draw, at one place.
struct RenderItem {
    ModelId model;             ///< From `Renderer::add`.
    Affine transform;          ///< From the model to the world. It may mirror.
    std::optional<Color> tint; ///< Multiplies the base colour of `tinted` materials.
    bool paved = false;        ///< Adds faint slabs of 2 m, fixed in the world, so that a plain floor shows scale.
    LatticeView lattice;       ///< Bends its meshes on the adapter.
};

/// New values for the vertices of one mesh, from `first` on. Each span is as long as `positions`, or empty to keep
/// what is there.
struct VertexUpdate {
    std::uint32_t mesh = 0;          ///< Index in the model's meshes.
    std::uint32_t first = 0;         ///< Index of the first vertex to change.
    std::span<const Vec3> positions; ///< New positions, in m.
    std::span<const Vec3> normals;   ///< New unit normals.
    std::span<const Vec4> tangents;  ///< New tangents.
    std::span<const Vec2> wear;      ///< New wear of the paint.
};

/// A corner of an unlit, translucent triangle in the world, such as a spark, a piece of a skid mark or a puff of smoke.
struct MarkVertex {
    Vec3 position; ///< In m.
    Vec2 outward;  ///< The colour fades out as the length of this goes from 0 to 1.
    Color color;   ///< In linear RGB, with its opacity.
};

/// Counts of a renderer's work.
struct RenderStats {
    std::uint64_t models = 0;           ///< Live ids, with those that `capture` holds.
    std::uint64_t buffers_created = 0;  ///< On the adapter, since the renderer was made.
    std::uint64_t textures_created = 0; ///< On the adapter, since the renderer was made.
    std::uint64_t vertices_written = 0; ///< To the adapter, since the renderer was made.
    std::uint64_t meshes_drawn = 0;     ///< In the last picture, after culling.
};

/// A camera that looks at `subject` from the side that `direction` points to, as close as keeps all of it in a picture
/// whose width over height is `aspect`, with a small margin.
CRUMPLE_API Camera framing(const Bounds& subject, Vec3 direction, float aspect, float fov = Camera{}.fov);
/// The same for any points.
CRUMPLE_API Camera framing(std::span<const Vec3> points, Vec3 direction, float aspect, float fov = Camera{}.fov);

/// From the world to a camera's frame, as the renderer has it: X to the right, Y up, and the view along -Z.
CRUMPLE_API Affine view_transform(const Camera& camera);

/// Draws pictures into memory. Use it from one thread at a time.
class CRUMPLE_API Renderer {
public:
    /// Takes a GPU where there is one, and otherwise a software driver. With neither, the error is `no_adapter`.
    static Result<Renderer> create(const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// The name of the GPU or software driver in use.
    const std::string& adapter_name() const;
    /// Counts of its work so far.
    RenderStats stats() const;

    /// Uploads a model. Adding the same one again is cheap: its ids share everything but the meshes that have been
    /// updated.
    Result<ModelId> add(std::shared_ptr<const Model> model);
    /// Frees a model's id.
    Status remove(ModelId model);
    /// Changes what this id shows, and not the model. Only the first update of a mesh allocates.
    Status update(ModelId model, const VertexUpdate& vertices);
    /// The box around a model with its updates, in the model's frame.
    Result<Bounds> bounds(ModelId model) const;

    /// Sets the triangles that each picture has over its models from now on. They are drawn in order.
    void set_marks(std::vector<MarkVertex> triangles);

    /// Draws the items into a picture of `width` by `height` pixels.
    Result<Image> render(std::span<const RenderItem> items, const Camera& camera, std::uint32_t width,
                         std::uint32_t height);

    /// Draws the drawables. It keeps their models from one call to the next, and uploads only what has changed.
    Result<Image> capture(std::span<const Drawable> drawables, const CaptureOptions& options = {});
    /// Draws a world as it is now.
    Result<Image> capture(World& world, const CaptureOptions& options = {}) {
        return capture(world.drawables({.gpu_lattices = true}), options);
    }

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
