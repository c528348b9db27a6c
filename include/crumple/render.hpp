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

namespace crumple {

/// The most pixels along either side of a picture.
inline constexpr std::uint32_t max_picture_size = 8192;

struct RendererOptions {
    bool software = false;         ///< Draw on the processor even where there is a GPU, so that pictures repeat.
    Vec3 sun{0.60f, 0.76f, 0.12f}; ///< Towards the sun.
};

/// A handle to a model of one renderer. Once the model is removed, the renderer refuses the handle.
struct ModelId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< Zero in a handle to nothing.
    bool operator==(const ModelId&) const = default;
};

struct RenderItem {
    ModelId model;
    Affine transform;          ///< To the world. It may mirror.
    std::optional<Color> tint; ///< Multiplies the base colour of `tinted` materials.
    bool paved = false;        ///< Adds faint slabs of 2 m, fixed in the world, so that a plain floor shows scale.
};

/// New values for the vertices of one mesh, from `first` on. Each span is as long as `positions`, or empty to keep
/// what is there.
struct VertexUpdate {
    std::uint32_t mesh = 0;
    std::uint32_t first = 0;
    std::span<const Vec3> positions;
    std::span<const Vec3> normals;
    std::span<const Vec4> tangents;
};

struct RenderStats {
    std::uint64_t models = 0;           ///< Live ids, with those that `capture` holds.
    std::uint64_t buffers_created = 0;  ///< On the adapter, since the renderer was made.
    std::uint64_t textures_created = 0; ///< Likewise.
    std::uint64_t vertices_written = 0; ///< Likewise.
    std::uint64_t meshes_drawn = 0;     ///< In the last picture, after culling.
};

/// A camera that looks at `subject` from the side that `direction` points to, as close as keeps all of it in a picture
/// whose width over height is `aspect`, with a small margin.
CRUMPLE_API Camera framing(const Bounds& subject, Vec3 direction, float aspect, float fov = Camera{}.fov);

/// Used by one thread at a time.
class CRUMPLE_API Renderer {
public:
    /// Takes a GPU where there is one, and otherwise a software driver. With neither, the error is `no_adapter`.
    static Result<Renderer> create(const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    const std::string& adapter_name() const;
    RenderStats stats() const;

    /// Adding the same model again is cheap: its ids share everything but the meshes that have been updated.
    Result<ModelId> add(std::shared_ptr<const Model> model);
    Status remove(ModelId model);
    /// Changes what this id shows, and not the model. Only the first update of a mesh allocates.
    Status update(ModelId model, const VertexUpdate& vertices);
    /// In the model's frame, with updates.
    Result<Bounds> bounds(ModelId model) const;

    Result<Image> render(std::span<const RenderItem> items, const Camera& camera, std::uint32_t width,
                         std::uint32_t height);

    /// Keeps its own ids in step with the drawables from one call to the next, and sends only what has changed.
    Result<Image> capture(std::span<const Drawable> drawables, const CaptureOptions& options = {});
    Result<Image> capture(World& world, const CaptureOptions& options = {}) {
        return capture(world.drawables(), options);
    }

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
