#include "models/glass/crack_images.hpp"

#include "core/hash.hpp"
#include "core/vector.hpp"

#include <array>

namespace crumple::glass {
namespace {

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0f, 1.0f) * 255));
}

/// Draws in metres from the middle, with Z unused.
class Web {
public:
    Web() : image_{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)} {
        for (std::size_t alpha = 3; alpha < image_.pixels.size(); alpha += 4) {
            image_.pixels[alpha] = 0;
        }
    }

    Image drawn() && {
        constexpr std::size_t ray_count = 38;
        std::vector<Ray> rays(ray_count);
        for (std::size_t i = 0; i < ray_count; ++i) {
            rays[i] = add_ray(2 * pi * (static_cast<float>(i) + 0.45f * random()) / ray_count);
        }
        for (std::size_t i = 0; i < ray_count; ++i) {
            add_rings(rays[i], rays[(i + 1) % ray_count]);
        }
        add_splinters();
        return std::move(image_);
    }

private:
    static constexpr std::uint32_t side = 1024;
    static constexpr std::size_t joints = 22; ///< Of a ray. Each is a fifth further out than the last.
    using Ray = std::array<Vec3, joints>;

    float random() { return noise(++seed_); }
    float chance() { return std::abs(random()); }
    static Vec3 towards(float angle) { return {math::cos(angle), math::sin(angle), 0}; }

    void dab(std::int32_t x, std::int32_t y, float cover) {
        constexpr auto last = static_cast<std::int32_t>(side) - 2;
        if (x > 0 && y > 0 && x < last && y < last) {
            std::uint8_t& alpha =
                image_.pixels[4 * (static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x)) + 3];
            alpha = to_byte(mix(static_cast<float>(alpha) / 255, 1, cover));
        }
    }

    void line(Vec3 from, Vec3 to, float strength) {
        constexpr float pixels_per_metre = side / web_size;
        const auto steps = static_cast<int>(length(to - from) * pixels_per_metre) + 1;
        for (int step = 0; step < steps; ++step) {
            const Vec3 at = mix(from, to, static_cast<float>(step) / static_cast<float>(steps)) * pixels_per_metre +
                            splat(side / 2.0f);
            const auto x = static_cast<std::int32_t>(at.x);
            const auto y = static_cast<std::int32_t>(at.y);
            const float right = at.x - static_cast<float>(x);
            const float down = at.y - static_cast<float>(y);
            dab(x, y, strength * (1 - right) * (1 - down));
            dab(x + 1, y, strength * right * (1 - down));
            dab(x, y + 1, strength * (1 - right) * down);
            dab(x + 1, y + 1, strength * right * down);
        }
    }

    /// A crack glints where its face catches the light, so its strength changes along it.
    void crack(Vec3 from, Vec3 to, float strength) {
        const Vec3 along = to - from;
        // One draw to a statement, since compilers take operands in different orders.
        const Vec3 aside = Vec3{-along.y, along.x, 0} * (0.07f * random());
        const Vec3 kink = mix(from, to, 0.5f + 0.2f * random()) + aside;
        line(from, kink, strength * (0.55f + 0.45f * chance()));
        line(kink, to, strength * (0.55f + 0.45f * chance()));
    }

    Ray add_ray(float angle) {
        const float reach = 0.5f + 1.2f * chance();
        const float bend = 0.012f * random();
        Ray ray;
        Vec3 previous;
        float radius = 0.024f;
        for (Vec3& joint : ray) {
            angle += bend + 0.012f * random();
            joint = towards(angle) * (radius * (1 + 0.05f * random()));
            if (radius < reach) {
                crack(previous, joint, 0.9f - 0.55f * radius / reach);
                if (chance() < 0.3f) {
                    crack(previous, previous + towards(angle + 0.45f * random()) * (0.5f * radius), 0.4f);
                }
            }
            previous = joint;
            radius *= 1.2f;
        }
        return ray;
    }

    // Ring cracks end at the radial ones, which came first, and thin out away from the origin.
    void add_rings(const Ray& a, const Ray& b) {
        constexpr float reach = 0.75f; // m
        for (std::size_t joint = 1; joint < 2 * joints - 2; ++joint) {
            const std::size_t i = joint / 2;
            const float share = chance();
            if (chance() > length(a[i]) / reach + 0.1f) {
                crack(mix(a[i], a[i + 1], share), mix(b[i], b[i + 1], share + 0.25f * random()),
                      0.65f - 0.5f * length(a[i]));
            }
        }
    }

    // Near the origin the glass is ground white.
    void add_splinters() {
        constexpr int count = 3600;
        for (int i = 0; i < count; ++i) {
            const float angle = pi * random();
            const float near = 0.42f * chance();
            const float radius = near * chance();
            const Vec3 at = towards(angle) * (radius + 0.02f * chance());
            const float turn = i % 2 == 0 ? 0 : pi / 2;
            const Vec3 along = towards(angle + turn + 0.5f * random());
            line(at, at + along * (0.006f + 0.022f * chance()), 0.33f);
        }
    }

    Image image_;
    std::uint64_t seed_ = 0;
};

// A Voronoi diagram of one point in each cell of a grid.
Image draw_fragments() {
    constexpr std::uint32_t cell_pixels = 12;
    constexpr std::uint32_t cells = fragments_across;
    Image image{cells * cell_pixels, cells * cell_pixels};
    struct Fragment {
        float x, y, shade, alpha;
    };
    std::vector<Fragment> fragments;
    for (std::uint64_t seed = 0; seed < std::uint64_t{4} * cells * cells; seed += 4) {
        fragments.push_back({0.5f * noise(seed), 0.5f * noise(seed + 1), 0.62f + 0.2f * noise(seed + 2),
                             0.84f + 0.16f * noise(seed + 3)});
    }
    for (std::uint32_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        const std::uint32_t x = pixel % image.width;
        const std::uint32_t y = pixel / image.width;
        float nearest = 9;
        float second = 9;
        const Fragment* own = fragments.data();
        for (std::uint32_t neighbour = 0; neighbour < 9; ++neighbour) {
            const std::uint32_t column = neighbour % 3;
            const std::uint32_t row = neighbour / 3;
            const Fragment& each =
                fragments[(x / cell_pixels + column) % cells + (y / cell_pixels + row) % cells * cells];
            const float distance =
                square(static_cast<float>(column) - 0.5f + each.x - static_cast<float>(x % cell_pixels) / cell_pixels) +
                square(static_cast<float>(row) - 0.5f + each.y - static_cast<float>(y % cell_pixels) / cell_pixels);
            second = std::min(second, std::max(nearest, distance));
            own = distance < nearest ? &each : own;
            nearest = std::min(nearest, distance);
        }
        const float to_crack = std::sqrt(second) - std::sqrt(nearest);
        const std::uint8_t grey = to_byte(mix(1, own->shade, std::min(to_crack * 6, 1.0f)));
        image.pixels.insert(image.pixels.end(), {grey, grey, grey, to_byte(own->alpha)});
    }
    return image;
}

} // namespace

const std::shared_ptr<const Image>& web_image() {
    static const auto image = std::make_shared<const Image>(Web().drawn());
    return image;
}

const std::shared_ptr<const Image>& fragments_image() {
    static const auto image = std::make_shared<const Image>(draw_fragments());
    return image;
}

} // namespace crumple::glass
