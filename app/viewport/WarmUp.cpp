#include "viewport/WarmUp.h"

#include "viewport/Materials.h"

#include <QCryptographicHash>
#include <QStandardPaths>

namespace sf {

WarmUp::WarmUp(const Graphics& graphics)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData((graphics.renderer + graphics.driver + qVersion()).toUtf8());
    hash.addData(kRenderModeNames[std::to_underlying(graphics.mode)]);
    for (const QFileInfo& shader : Materials::folder().entryInfoList(QDir::Files, QDir::Name)) {
        if (QFile file(shader.filePath()); file.open(QIODevice::ReadOnly))
            hash.addData(&file);
    }
    m_identity = hash.result().toHex();
}

WarmUp::~WarmUp()
{
    if (m_cached || m_skipped || !done())
        return;
    // Without the stamp, the next start only waits a moment longer.
    QDir().mkpath(QFileInfo(stamp()).path());
    std::ignore = QFile(stamp()).open(QIODevice::WriteOnly);
}

/// An empty file beside Qt's caches, which says that these variants are in them.
QString WarmUp::stamp() const
{
    return QString("%1/warm/%2-%3")
        .arg(QStandardPaths::writableLocation(QStandardPaths::CacheLocation), m_identity)
        .arg(m_needed.to_ullong(), 0, 16);
}

void WarmUp::fitTo(const World& world)
{
    const VariantSet before = m_needed;
    const bool panes = world.hasPanes();
    const bool skins = world.hasSkins();
    for (const auto& [index, variant] : std::views::enumerate(kVariants)) {
        const bool unused = (variant.textured && !world.atlas) || (variant.skinned && !skins) ||
                            (variant.shading == Shading::Pane && !panes);
        m_needed[index] = before[index] || !unused;
    }
    if (m_needed == before || m_skipped)
        return;
    m_cold |= m_needed & ~before;
    m_cached = QFile::exists(stamp());
}

void WarmUp::skip()
{
    m_skipped = true;
    m_cold = {};
}

VariantSet WarmUp::next(const DrawLists& lists, bool playing) const
{
    if (done())
        return {};
    if (const VariantSet used = variantsIn(lists) & m_cold; m_cached && (used.any() || !playing))
        return used;
    std::size_t first = 0;
    while (!m_cold[first])
        ++first;
    return VariantSet().set(first);
}

void WarmUp::finish(const VariantSet& warmed, const VariantSet& unbuilt)
{
    m_cold &= ~warmed;
    m_failed |= warmed & unbuilt;
}

} // namespace sf
