#include "control/driver.hpp"

#include <sstream>

namespace crumple::test {

Json at(const Json& json, std::string_view path) {
    if (path.empty()) {
        return json;
    }
    const std::string name(path.substr(0, path.find('.')));
    const Json* const found = json.kind == Json::Kind::list ? &json.items.at(std::stoul(name)) : json.find(name);
    if (found == nullptr) {
        throw std::runtime_error("there is no " + name + " in " + to_line(json));
    }
    return at(*found, path.substr(std::min(name.size() + 1, path.size())));
}

double number(const Json& json, std::string_view path) { return std::stod(at(json, path).text); }
std::string text(const Json& json, std::string_view path) { return at(json, path).text; }
std::string line(const Json& json, std::string_view path) { return to_line(at(json, path)); }

std::string path_param(const std::filesystem::path& path) {
    return to_line(Json::object().add("path", Json::string(path.string())));
}

Driver::Driver(ControlOptions options) : world(must(World::create())), controller_(world, std::move(options)) {}

std::vector<Json> Driver::replies(std::string_view commands) {
    std::istringstream lines(controller_.run(commands));
    std::vector<Json> parsed;
    for (std::string each; std::getline(lines, each);) {
        parsed.push_back(must(parse_json(each)));
    }
    return parsed;
}

Json Driver::reply(std::string_view command, std::string_view params) {
    const std::vector<Json> all =
        replies(R"({"command": "space3d.)" + std::string(command) + R"(", "params": )" + std::string(params) + "}");
    if (all.size() != 1) {
        throw std::runtime_error(std::to_string(all.size()) + " replies to " + std::string(params));
    }
    return all.front();
}

Json Driver::operator()(std::string_view command, std::string_view params) {
    return at(reply(command, params), "result");
}

testing::AssertionResult Driver::refuses(std::string_view command, std::string_view params, std::string_view code,
                                         std::string_view path, std::string_view message) {
    const std::uint64_t before = world.hash();
    const Json answer = reply(command, params);
    if (world.hash() != before) {
        return testing::AssertionFailure() << "the hash changed: " << line(answer);
    }
    const bool matches = line(answer, "ok") == "false" && text(answer, "error.code") == code &&
                         text(answer, "error.path") == path &&
                         text(answer, "error.message").find(message) != std::string::npos;
    return testing::AssertionResult(matches) << line(answer);
}

void Driver::spawn_crash_scene() {
    (*this)("spawn", R"({"name": "Floor", "components": {"Transform3D": {"position": [0, -0.5, 0]},
        "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [200, 0.5, 200]}}}}})");
    (*this)("spawn", R"({"name": "Wall", "components": {"Transform3D": {"position": [0, 1, 12]},
        "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [4, 1, 0.5]}}}}})");
    (*this)("spawn", R"({"name": "Car", "components": {"Transform3D": {"position": [0, 0.85, 0]},
        "MeshRenderer": {"model": "builtin:car_body"}, "Vehicle": {}, "VehicleDamage": {}, "DeformableMesh": {}}})");
    (*this)("spawn", R"({"name": "Bumper", "components": {"Transform3D": {"position": [0, 0.55, 2.16]},
        "DetachablePart": {"vehicle": "Car", "half_extents": [0.85, 0.15, 0.12]}}})");
}

void Driver::crash() {
    (*this)("set_velocity", R"({"entity": "Car", "linear": [0, 0, 16]})");
    (*this)("step", R"({"frames": 90})");
}

} // namespace crumple::test
