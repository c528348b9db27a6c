// Memory that passes to and from NumPy as plain bytes, with the GIL held. `_world.py` knows their types.
//
// nanobind's arrays would do, but they negotiate a type through several Python calls. Those are slow after a step,
// which has emptied the processor's caches.
#pragma once

#include <nanobind/nanobind.h>

#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace crumple::python {

/// Adds the type that `to_buffer` makes.
void define_buffer(nanobind::module_& module);

nanobind::object to_buffer(std::span<std::byte> bytes, std::shared_ptr<void> owner);

/// An object with the buffer protocol, which owns the memory from here on.
template <class T> nanobind::object to_buffer(std::vector<T> values) {
    const auto owner = std::make_shared<std::vector<T>>(std::move(values));
    return to_buffer(std::as_writable_bytes(std::span(*owner)), owner);
}

/// A copy of a contiguous array, which another thread may change once the GIL is released.
template <class T> std::vector<T> from_buffer(nanobind::handle array) {
    Py_buffer view;
    if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_SIMPLE) != 0) {
        throw nanobind::python_error();
    }
    const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&view, PyBuffer_Release);
    std::vector<T> values(static_cast<std::size_t>(view.len) / sizeof(T));
    if (!values.empty()) {
        std::memcpy(values.data(), view.buf, values.size() * sizeof(T));
    }
    return values;
}

} // namespace crumple::python
