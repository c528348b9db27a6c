#include "recording/player.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <span>
#include <stdexcept>

namespace crumple::test {
namespace {

constexpr double ticks_per_second = 1000;

template <class Key> struct Place {
    const Key* before;
    const Key* after;
    float share;
};

template <class Key> Place<Key> place_among(const Key* keys, unsigned count, double ticks) {
    constexpr double rounding = 0.01;
    unsigned i = 0;
    while (i + 1 < count && keys[i + 1].mTime <= ticks + rounding) {
        ++i;
    }
    const Key& after = keys[std::min(i + 1, count - 1)];
    const double span = after.mTime - keys[i].mTime;
    return {&keys[i], &after, span > 0 ? static_cast<float>(std::max(ticks - keys[i].mTime, 0.0) / span) : 0};
}

class Moment {
public:
    Moment(const aiScene& scene, double seconds) : scene_(scene), ticks_(seconds * ticks_per_second) {
        if (scene.HasAnimations()) {
            const aiAnimation& animation = *scene.mAnimations[0];
            moves_ = {animation.mChannels, animation.mNumChannels};
            morphs_ = {animation.mMorphMeshChannels, animation.mNumMorphMeshChannels};
        }
    }

    void add_corners(const aiNode& node, const aiMatrix4x4& parent, std::vector<Vec3>& corners) const {
        const aiMatrix4x4 place = parent * transform(node);
        if (place.Determinant() == 0) {
            return;
        }
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& mesh = *scene_.mMeshes[index];
            const std::vector<aiVector3D> points = vertices(node, mesh);
            for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
                for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
                    const aiVector3D point = place * points[vertex];
                    corners.push_back({point.x, point.y, point.z});
                }
            }
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            add_corners(*child, place, corners);
        }
    }

private:
    aiMatrix4x4 transform(const aiNode& node) const {
        const auto found = std::ranges::find(moves_, node.mName, &aiNodeAnim::mNodeName);
        if (found == moves_.end()) {
            return node.mTransformation;
        }
        const aiNodeAnim& keys = **found;
        const auto move = place_among(keys.mPositionKeys, keys.mNumPositionKeys, ticks_);
        const auto turn = place_among(keys.mRotationKeys, keys.mNumRotationKeys, ticks_);
        aiQuaternion rotation;
        aiQuaternion::Interpolate(rotation, turn.before->mValue, turn.after->mValue, turn.share);
        const aiVector3D position = move.before->mValue + (move.after->mValue - move.before->mValue) * move.share;
        // Assimp's constructor would scale after turning, and glTF scales before.
        aiMatrix4x4 scaling;
        aiMatrix4x4::Scaling(place_among(keys.mScalingKeys, keys.mNumScalingKeys, ticks_).before->mValue, scaling);
        return aiMatrix4x4({1, 1, 1}, rotation.Normalize(), position) * scaling;
    }

    float weight(const aiNode& node, const aiMesh& mesh, unsigned target) const {
        const auto found = std::ranges::find(morphs_, node.mName, &aiMeshMorphAnim::mName);
        if (found == morphs_.end()) {
            return mesh.mAnimMeshes[target]->mWeight;
        }
        const auto [before, after, share] = place_among((*found)->mKeys, (*found)->mNumKeys, ticks_);
        return static_cast<float>(std::lerp(before->mWeights[target], after->mWeights[target], share));
    }

    std::vector<aiVector3D> vertices(const aiNode& node, const aiMesh& mesh) const {
        std::vector<aiVector3D> points(mesh.mVertices, mesh.mVertices + mesh.mNumVertices);
        for (unsigned target = 0; target < mesh.mNumAnimMeshes; ++target) {
            const float share = weight(node, mesh, target);
            for (unsigned i = 0; share != 0 && i < mesh.mNumVertices; ++i) {
                points[i] += (mesh.mAnimMeshes[target]->mVertices[i] - mesh.mVertices[i]) * share;
            }
        }
        return points;
    }

    const aiScene& scene_;
    double ticks_;
    std::span<aiNodeAnim* const> moves_;
    std::span<aiMeshMorphAnim* const> morphs_;
};

/// Assimp puts a node of its own over them, unless there is just one.
std::span<aiNode* const> roots_of(const aiScene& scene) {
    const aiNode& root = *scene.mRootNode;
    return root.mName == aiString("ROOT") ? std::span<aiNode* const>(root.mChildren, root.mNumChildren)
                                          : std::span(&scene.mRootNode, 1);
}

} // namespace

Player::Player(const std::filesystem::path& path) : importer_(std::make_shared<Assimp::Importer>()) {
    if (importer_->ReadFile(path, aiProcess_ValidateDataStructure) == nullptr) {
        throw std::runtime_error(importer_->GetErrorString());
    }
}

double Player::duration() const {
    const aiScene& scene = *importer_->GetScene();
    return scene.HasAnimations() ? scene.mAnimations[0]->mDuration / ticks_per_second : 0;
}

std::size_t Player::meshes() const { return importer_->GetScene()->mNumMeshes; }

std::size_t Player::most_morph_targets() const {
    return std::ranges::max(std::span(importer_->GetScene()->mMeshes, meshes()), {}, &aiMesh::mNumAnimMeshes)
        ->mNumAnimMeshes;
}

std::vector<std::string> Player::names() const {
    std::vector<std::string> all;
    for (const aiNode* root : roots_of(*importer_->GetScene())) {
        all.emplace_back(root->mName.C_Str());
    }
    return all;
}

std::vector<Shown> Player::at(double seconds) const {
    const Moment moment(*importer_->GetScene(), seconds);
    std::vector<Shown> shown;
    for (const aiNode* root : roots_of(*importer_->GetScene())) {
        Shown one{root->mName.C_Str()};
        moment.add_corners(*root, {}, one.corners);
        if (!one.corners.empty()) {
            shown.push_back(std::move(one));
        }
    }
    return shown;
}

} // namespace crumple::test
