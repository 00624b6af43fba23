// What the editor draws in place of the pieces that it has changed.

#include "editing/Editor.h"
#include "world/PieceId.h"

namespace sf {
namespace {

constexpr Box kUnknownPiece{{-0.4F, 0, -0.4F}, {0.4F, 1.8F, 0.4F}};

} // namespace

Outline Editor::outlineOf(const Entry& entry, const Geometry& geometry) const
{
    constexpr std::size_t kMostBoxes = 100;
    const std::optional<std::size_t> row = rowOf(entry);
    Outline outline = Outline::of(geometry, row ? m_catalogue->rows()[*row].contents : Rect());
    if (entry.kind->is("piece")) {
        const std::string& name = geometry.value["prefab"].text;
        const Prefab* prefab = prefabNamed(name);
        const MeshPtr lent = m_meshes.lent(name);
        outline.addBox(prefab ? prefab->bounds
                       : lent ? lent->bounds
                              : kUnknownPiece,
                       geometry.placement());
    } else if (!entry.kind->is("region") && upToDate() && geometry.value == valueOf(entry)) {
        for (const std::size_t index : piecesOf(entry) | std::views::take(kMostBoxes))
            outline.addBox(world().prefabs[world().pieces[index].prefab].bounds,
                           world().pieces[index].placement);
    }
    return outline;
}

void Editor::addGhosts(Preview& preview, const Entry& entry, const Geometry& geometry,
                       const Displacement& motion) const
{
    const auto pieces = piecesOf(entry);
    if (pieces.size() > kMostSelected)
        return;
    preview.replaced.push_back(entry);
    if (entry.kind->is("piece") && geometry.value) {
        const Value& id = geometry.value["id"];
        const Seed seed = id               ? pieceIdFrom(id.text, world().seed)
                          : pieces.empty() ? 0
                                           : world().pieces[pieces.front()].id;
        const Prefab* prefab = prefabNamed(geometry.value["prefab"].text);
        Placement placement = geometry.placement();
        placement.position.y += prefab ? prefab->lift() : 0;
        if (const MeshPtr mesh = prefab ? m_meshes.of(world(), *prefab, seed)
                                        : m_meshes.lent(geometry.value["prefab"].text);
            mesh && !mesh->empty())
            preview.ghosts.push_back({mesh, placement});
    }
    for (const std::size_t index :
         pieces | std::views::take(entry.kind->is("piece") ? 0 : pieces.size())) {
        const Piece& piece = world().pieces[index];
        const Vec3 from = piece.placement.position;
        Placement placement = piece.placement.movedTo(
            entry.kind->is("region") ? Displacement{motion.pivot, motion.by, motion.turn}.of(from)
                                     : motion.of(from));
        placement.position.y = from.y + motion.by.y +
                               (piece.indoors ? 0
                                              : world().onGround(flat(placement.position)).y -
                                                    world().onGround(flat(from)).y);
        placement.turn += motion.turn;
        placement.scale *= entry.kind->is("region") ? 1 : motion.scale;
        if (const MeshPtr mesh = m_meshes.of(world(), world().prefabs[piece.prefab], piece.id);
            !mesh->empty())
            preview.ghosts.push_back({mesh, placement});
    }
}

void Editor::hide(const Entry& entry, std::vector<Seed>& digests, Rect& area) const
{
    for (const std::size_t index : piecesOf(entry)) {
        const Piece& piece = world().pieces[index];
        digests.push_back(world().digestOf(piece));
        area.include(flat(piece.bounds.min));
        area.include(flat(piece.bounds.max));
    }
}

/// A piece's ghost follows its text. That of anything larger is as the drag left it, and without
/// one it stays as it is until it is rebuilt, or goes at once if it has been deleted.
void Editor::draft(const Preview& preview, std::span<const Entry> touched)
{
    const auto isPiece = [](const Entry& entry) { return entry.kind->is("piece"); };
    if (!std::ranges::all_of(preview.replaced, isPiece)) {
        m_draftGhosts = preview.ghosts;
        m_drafted.append_range(preview.replaced);
    }
    std::ranges::copy_if(touched, std::back_inserter(m_drafted),
                         [&](const Entry& entry) { return isPiece(entry) || !valueOf(entry); });
    Preview pieces;
    std::set<std::pair<std::string, std::size_t>> seen;
    for (const Entry& entry : std::exchange(m_drafted, {})) {
        hide(entry, m_stale, m_staleArea);
        const std::optional<Entry> now = present(entry);
        if (now && !seen.emplace(now->anchor.file, now->anchor.offset).second)
            continue;
        m_drafted.push_back(now.value_or(entry));
        if (now && isPiece(*now))
            addGhosts(pieces, *now, geometryOf(*now));
    }
    m_pieceGhosts = std::move(pieces.ghosts);
    std::ranges::sort(m_stale);
    m_stale.erase(std::ranges::unique(m_stale).begin(), m_stale.end());
    changed();
}

void Editor::settle()
{
    if (m_catalogue && upToDate())
        m_settledAt = m_document.revision();
    if (m_catalogue && (!upToDate() || m_drafted.empty()))
        return;
    m_drafted.clear();
    m_draftGhosts.clear();
    m_pieceGhosts.clear();
    m_stale.clear();
    m_staleArea = {};
    changed();
}

void Editor::draw(Sketch& sketch, const Preview* also) const
{
    sketch.cutaway = cutaway;
    sketch.hidden = m_stale;
    sketch.hidden.append_range(m_asideDigests);
    sketch.hiddenArea = {glm::min(m_staleArea.min, m_asideArea.min),
                         glm::max(m_staleArea.max, m_asideArea.max)};
    sketch.ghosts = m_draftGhosts;
    if (!also) {
        sketch.ghosts.append_range(m_pieceGhosts);
    } else {
        // One that is dragged again before it has been rebuilt has only the drag's ghost.
        Preview others;
        for (const Entry& entry : present(m_drafted)) {
            if (entry.kind->is("piece") && !std::ranges::contains(also->replaced, entry))
                addGhosts(others, entry, geometryOf(entry));
        }
        sketch.ghosts.append_range(others.ghosts);
        sketch.ghosts.append_range(also->ghosts);
        for (const Entry& entry : also->replaced)
            hide(entry, sketch.hidden, sketch.hiddenArea);
    }
    std::ranges::sort(sketch.hidden);
}

} // namespace sf
