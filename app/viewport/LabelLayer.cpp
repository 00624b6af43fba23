#include "viewport/LabelLayer.h"

#include <QQuickWindow>
#include <QSGImageNode>

namespace sf {
namespace {

/// Beyond this many textures, those not in use are freed.
constexpr std::size_t kTexturesKept = 96;

/// Lives on the render thread, and owns the textures of its children.
struct Root : QSGNode {
    struct Kept {
        std::unique_ptr<QSGTexture> texture;
        bool used = false;
    };

    std::unordered_map<qint64, Kept> textures;
};

} // namespace

LabelLayer::LabelLayer(QQuickItem* parent) : QQuickItem(parent)
{
    setFlag(ItemHasContents);
}

void LabelLayer::setLabels(const std::vector<Label>& labels)
{
    if (labels == m_labels)
        return;
    m_labels = labels;
    update();
}

QSGNode* LabelLayer::updatePaintNode(QSGNode* old, UpdatePaintNodeData*)
{
    auto* root = old ? static_cast<Root*>(old) : new Root;
    while (std::cmp_greater(root->childCount(), m_labels.size()))
        delete root->lastChild();
    for (auto& [key, kept] : root->textures)
        kept.used = false;

    QSGNode* next = root->firstChild();
    for (const auto& [image, topLeft] : m_labels) {
        Root::Kept& kept = root->textures[image.cacheKey()];
        if (!kept.texture)
            kept.texture.reset(
                window()->createTextureFromImage(image, QQuickWindow::TextureCanUseAtlas));
        kept.used = true;
        auto* node = next ? static_cast<QSGImageNode*>(next) : window()->createImageNode();
        if (node->texture() != kept.texture.get())
            node->setTexture(kept.texture.get());
        node->setRect({topLeft, image.deviceIndependentSize()});
        if (!next)
            root->appendChildNode(node);
        next = node->nextSibling();
    }
    if (root->textures.size() > kTexturesKept)
        std::erase_if(root->textures, [](const auto& entry) { return !entry.second.used; });
    return root;
}

} // namespace sf
