#include "webp.hpp"

#include "core/error.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

namespace crumple::app {
namespace {

constexpr float quality = 75; // Of 100.

WebPAnimEncoder* new_encoder(std::uint32_t width, std::uint32_t height) {
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) == 0) {
        return nullptr;
    }
    // Every frame stands alone. Lossy differences leave a trail on the floor behind a shadow.
    options.kmax = 1;
    return WebPAnimEncoderNew(static_cast<int>(width), static_cast<int>(height), &options);
}

} // namespace

WebpAnimation::WebpAnimation(std::uint32_t width, std::uint32_t height)
    : encoder_(new_encoder(width, height), WebPAnimEncoderDelete) {}

Error WebpAnimation::failure() const {
    return fail(ErrorCode::render, "", "cannot encode the animation: {}",
                encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "there is not enough memory");
}

Status WebpAnimation::add(const Image& frame, int milliseconds) {
    WebPConfig config;
    WebPPicture picture;
    if (!encoder_ || WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) == 0 || WebPPictureInit(&picture) == 0) {
        return failure();
    }
    picture.use_argb = 1;
    picture.width = static_cast<int>(frame.width);
    picture.height = static_cast<int>(frame.height);
    const bool added = WebPPictureImportRGBX(&picture, frame.pixels.data(), 4 * picture.width) != 0 &&
                       WebPAnimEncoderAdd(encoder_.get(), &picture, time_, &config) != 0;
    WebPPictureFree(&picture);
    time_ += milliseconds;
    return added ? Status() : failure();
}

Result<std::string> WebpAnimation::finish() && {
    WebPData data{};
    // An empty frame says when the last one ends.
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, time_, nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
        return failure();
    }
    std::string bytes(reinterpret_cast<const char*>(data.bytes), data.size);
    WebPDataClear(&data);
    return bytes;
}

} // namespace crumple::app
