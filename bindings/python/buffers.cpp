#include "buffers.hpp"

#include <array>

namespace crumple::python {
namespace {

namespace nb = nanobind;

struct Buffer {
    std::span<std::byte> bytes;
    std::shared_ptr<void> owner;
};

int get_buffer(PyObject* self, Py_buffer* view, int flags) {
    // NumPy takes a null pointer as a request to allocate.
    alignas(std::max_align_t) static std::byte nothing;
    if (!nb::inst_ready(self)) {
        PyErr_SetString(PyExc_BufferError, "only a world makes buffers");
        return -1;
    }
    const std::span<std::byte> bytes = nb::inst_ptr<Buffer>(self)->bytes;
    return PyBuffer_FillInfo(view, self, bytes.empty() ? &nothing : bytes.data(), std::ssize(bytes), 0, flags);
}

} // namespace

void define_buffer(nb::module_& module) {
    static std::array<PyType_Slot, 2> slots{{{Py_bf_getbuffer, reinterpret_cast<void*>(get_buffer)}, {0, nullptr}}};
    const nb::class_<Buffer> type(module, "Buffer", nb::type_slots(slots.data()));
}

nb::object to_buffer(std::span<std::byte> bytes, std::shared_ptr<void> owner) {
    return nb::cast(Buffer{bytes, std::move(owner)});
}

} // namespace crumple::python
