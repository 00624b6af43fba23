#include "support/Models.h"
#include "base/Format.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sf::test {
namespace {

QByteArray bufferOf(const std::vector<Vec3>& corners)
{
    QByteArray bytes;
    for (const Vec3 corner : corners) {
        const std::array values{corner.x, corner.y, corner.z, corner.x, 1 - corner.y};
        bytes.append(QByteArrayView(std::as_bytes(std::span(values))));
    }
    return bytes;
}

QByteArray jsonOf(std::size_t corners, const std::string& uri, const std::string& patch)
{
    const std::string text = formatted(R"({{
        "asset": {{"version": "2.0"}},
        "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0}}],
        "materials": [{{}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {0}, "type": "VEC3"}},
            {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {0}, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {1}, "byteStride": 20}}],
        "buffers": [{{{2}"byteLength": {1}}}]}})",
                                       corners, corners * 20, uri);
    QJsonObject json = QJsonDocument::fromJson(text.c_str()).object();
    const QJsonDocument changes = QJsonDocument::fromJson(patch.c_str());
    if (changes.isNull())
        qFatal("not JSON: %s", patch.c_str());
    for (const QString& key : changes.object().keys())
        json[key] = changes[key];
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

QByteArray wordOf(qsizetype value)
{
    const auto word = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&word), sizeof(word)};
}

} // namespace

std::string gltfOf(const std::vector<Vec3>& corners, const std::string& patch)
{
    const std::string data = bufferOf(corners).toBase64().toStdString();
    return jsonOf(corners.size(), R"("uri": "data:application/octet-stream;base64,)" + data + "\",",
                  patch)
        .toStdString();
}

std::string glbOf(const std::vector<Vec3>& corners, const std::string& patch)
{
    QByteArray json = jsonOf(corners.size(), "", patch);
    json.append(3 - (json.size() + 3) % 4, ' ');
    const QByteArray buffer = bufferOf(corners);
    const QByteArray chunks =
        wordOf(json.size()) + "JSON" + json + wordOf(buffer.size()) + "BIN" + '\0' + buffer;
    return QByteArray("glTF" + wordOf(2) + wordOf(12 + chunks.size()) + chunks).toStdString();
}

std::string texturedBy(const std::string& picture, const std::string& alphaMode)
{
    return formatted(R"({{"images": [{{"uri": "{}"}}], "textures": [{{"source": 0}}], "materials":
        [{{"alphaMode": "{}", "pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}]}})",
                     picture, alphaMode);
}

std::vector<Vec3> squareCorners()
{
    return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}};
}

std::vector<Vec3> boxCorners(const Box& box)
{
    std::vector<Vec3> corners;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool far : {false, true}) {
            for (const Vec3 corner : squareCorners()) {
                Vec3 share;
                share[axis] = far;
                share[(axis + 1) % 3] = far ? corner.x : corner.y;
                share[(axis + 2) % 3] = far ? corner.y : corner.x;
                corners.push_back(glm::mix(box.min, box.max, share));
            }
        }
    }
    return corners;
}

} // namespace sf::test
