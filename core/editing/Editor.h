#pragma once

#include "editing/Ghosts.h"
#include "editing/KeyGuide.h"
#include "editing/WorldEdit.h"

namespace sf {

/// What drags keep to. A step of 0 is none.
struct Snapping {
    float grid = 0.5F;
    float degrees = 15;
    bool ground = true; ///< What is dragged is put down on whatever is under it.
    bool faces = true;

    static Snapping none() { return {0, 0, false, false}; }
    /// With no grid, to a centimetre.
    float length(float metres) const
    {
        const float step = grid > 0 ? grid : 0.01F;
        return std::round(metres / step) * step;
    }
    Vec2 point(Vec2 at) const { return {length(at.x), length(at.y)}; }
    float angle(float radians) const
    {
        const float step = glm::radians(degrees > 0 ? degrees : 0.1F);
        return std::round(radians / step) * step;
    }
};

/// Pieces as an edit leaves them, which are drawn in place of the world's own.
struct Preview {
    std::vector<Sketch::Ghost> ghosts;
    std::vector<Entry> replaced;
};

/// An edit that may yet be made.
struct Proposal {
    std::string name; ///< Of its step, such as "Move cottage".
    std::function<void(WorldEdit&)> work;
    Box subject; ///< Where it is, for its price. Empty if it has none.
    std::string region;
    std::optional<Preview>
        preview; ///< By default, of the pieces that are selected before and after.
};

/// An author's work on a world: the selection, and the steps that change its document. A step shows
/// at once, as ghosts, whatever the size of the world. The world itself is read again on another
/// thread, and comes here as a new catalogue.
class Editor {
public:
    static constexpr std::size_t kMostSelected = 2000;

    /// `document` must outlive it.
    Editor(Document& document, KeyGuide guide) : m_document(document), m_guide(std::move(guide)) {}

    /// Null while no world can be edited, which also forgets all about the last one.
    void show(CataloguePtr catalogue);
    bool ready() const { return m_catalogue != nullptr; }
    bool upToDate() const { return m_catalogue->revision == m_document.revision(); }
    /// Once all that the catalogue's world changed has been rebuilt, the ghosts can go.
    void settle();
    /// Whether that has happened since the last step.
    bool settled() const { return m_settledAt == m_document.revision(); }

    const Catalogue& catalogue() const { return *m_catalogue; }
    const World& world() const { return *m_catalogue->world(); }
    const Document& document() const { return m_document; }
    const KeyGuide& guide() const { return m_guide; }

    /// At the document's present revision. Empty if it has been deleted.
    std::optional<Entry> present(const Entry& entry) const;
    std::optional<std::size_t> rowOf(const Entry& entry) const;
    std::optional<Entry> entryOfRow(std::size_t row) const
    {
        return present(m_catalogue->entryOf(row));
    }
    std::optional<Entry> entryOfPiece(std::size_t piece) const
    {
        return entryOfRow(m_catalogue->rowOfPiece(piece));
    }
    std::ranges::iota_view<std::size_t, std::size_t> piecesOf(const Entry& entry) const;
    /// The smallest of the world's own regions whose area holds a point.
    std::optional<Entry> regionAt(Vec2 point) const;
    /// Since the catalogue was made.
    const std::vector<Entry>& recentlyAdded() const { return m_added; }

    /// Missing if it has been deleted, or its file cannot be understood.
    Value valueOf(const Entry& entry) const;
    Placement frameOf(const Entry* region) const
    {
        return region ? frameIn(valueOf(*region)) : Placement();
    }
    Geometry geometryOf(const Entry& entry) const
    {
        return {&world(), entry.kind, frameOf(entry.region.get()), valueOf(entry)};
    }
    /// "cottage", "road lane" or "12 things".
    std::string titleOf(std::span<const Entry> entries) const;
    /// Where it is written now, or where its override is.
    Source sourceOf(const Entry& entry) const;
    /// The entry that holds a line of the catalogue's text, if any does.
    std::optional<Entry> entryAt(const Source& source) const;
    const Prefab* prefabNamed(std::string_view name) const;
    /// With the box of a piece, or of each piece of a row or a scene.
    Outline outlineOf(const Entry& entry, const Geometry& geometry) const;

    /// The last is the one that the Inspector shows.
    const std::vector<Entry>& selection() const { return m_selection; }
    bool selected(const Entry& entry) const { return std::ranges::contains(m_selection, entry); }
    void select(const std::vector<Entry>& entries);
    void toggle(const Entry& entry);
    /// The selection, without what is in a region that is selected too.
    std::vector<Entry> outermost() const;

    /// These last until another world is opened. What is locked or hidden cannot be clicked.
    void hideSelection() { setAside(m_hidden); }
    void lockSelection() { setAside(m_locked); }
    void showAll();
    void unlockAll();
    bool pickable(std::size_t row) const { return !m_asideRows.contains(row); }
    bool hides(std::size_t row) const { return m_hiddenRows.contains(row); }
    std::size_t hiddenCount() const { return m_hidden.size(); }
    std::size_t lockedCount() const { return m_locked.size(); }

    /// Makes it one step, or tells `refused` why not. Returns whether anything has changed.
    bool perform(const Proposal& proposal);
    /// The files as it would leave those that then differ from the disk.
    Result<Texts> trial(const Proposal& proposal);
    void undo();
    void redo();
    /// Takes back the last step for good, if it is this editor's and no world has yet been read
    /// from it. Returns whether it did.
    bool retract(bool evenIfSound = false);

    /// How an entry's pieces look as `geometry` has it, or for all but a piece after `motion`.
    void addGhosts(Preview& preview, const Entry& entry, const Geometry& geometry,
                   const Displacement& motion = {}) const;
    /// Adds what is hidden, and what stands in for the pieces that have changed.
    void draw(Sketch& sketch, const Preview* also) const;
    GhostMeshes& meshes() const { return m_meshes; }

    Snapping snapping;
    bool cutaway = false; ///< The ground over interiors is lifted off.
    std::function<std::optional<std::string>()> obstacle = [] {
        return std::nullopt;
    }; ///< Why nothing can be changed now.
    std::function<void(const std::string&)> refused = [](const std::string&) {};
    std::function<void()> changed = [] {}; ///< The document, the selection or what is drawn.

private:
    struct Selections {
        std::vector<Entry> before;
        std::vector<Entry> after;
    };

    std::vector<Entry> present(std::span<const Entry> entries) const;
    void setAside(std::vector<Entry>& set);
    void followAside();
    void restore(const std::vector<Entry>& entries);
    void draft(const Preview& preview, std::span<const Entry> touched);
    void hide(const Entry& entry, std::vector<Seed>& digests, Rect& area) const;
    void travel(void (Document::*move)(), const Document::Step* step, bool forwards);

    Document& m_document;
    KeyGuide m_guide;
    CataloguePtr m_catalogue;
    std::vector<Entry> m_selection;
    std::map<int, Selections> m_selections; ///< By step.
    int m_freshStep = 0;                    ///< Steps after this one have not been seen to work.
    std::vector<Entry> m_added;
    std::vector<Entry> m_hidden;
    std::vector<Entry> m_locked;
    std::set<std::size_t> m_hiddenRows;
    std::set<std::size_t> m_asideRows;
    std::vector<Seed> m_asideDigests;
    Rect m_asideArea;

    // What stands in for the pieces that have changed, until they are rebuilt.
    std::size_t m_settledAt = 0;
    std::vector<Entry> m_drafted;
    std::vector<Sketch::Ghost> m_draftGhosts; ///< Of rows, scenes and regions.
    std::vector<Sketch::Ghost> m_pieceGhosts;
    std::vector<Seed> m_stale;
    Rect m_staleArea;

    mutable GhostMeshes m_meshes;
    mutable EntryReader m_reader;
    mutable std::size_t m_readAt = 0; ///< Its revision.
    mutable std::map<std::pair<std::string, std::size_t>, Value>
        m_regions; ///< As `m_reader` has them.
};

} // namespace sf
