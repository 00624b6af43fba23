#pragma once

#include "view/Frame.h"
#include "view/HorizonBuffer.h"
#include "view/Sightline.h"
#include <deque>

namespace sf {

/// A mesh with the table of its copies.
struct Instanced {
    MeshId mesh;
    InstanceTable table;
};

/// Instance tables by number, for meshes that come from a world's content. The renderer knows a
/// table by its address, so they outlast the world, and none is moved or freed.
class InstancedSet {
public:
    struct Entry {
        Instanced seen;
        Instanced casting;
        Instanced faint; ///< Those that are in the sightline.
        Seed digest = 0;
    };

    /// Makes `mesh` that of an entry, and keeps the stored one if it is the same.
    void assign(MeshStore& meshes, std::size_t index, const Mesh& mesh);
    Entry& operator[](std::size_t index) { return m_entries[index]; }
    auto begin() { return m_entries.begin(); }
    auto end() { return m_entries.end(); }

private:
    std::deque<Entry> m_entries;
};

/// One frame's draw lists while they are being filled, and what the steps of that share.
class DrawListBuilder {
public:
    /// Empties `lists`.
    DrawListBuilder(const Frame& forFrame, const Content& itsContent, const MeshStore& meshes,
                    const HorizonBuffer& itsHorizon, DrawLists& lists, Instanced& blobs);

    /// A draw goes to the pass of its shading. These leave out what has no mesh or no rows. An
    /// `Instanced` has its table finished.
    void add(Draw draw);
    void add(Instanced& instanced, Shading shading, Layer layer);
    void addCaster(Instanced& instanced);

    /// Adds a mesh with only the clusters that `keep(Cluster)` is true of, if there are any.
    void addClusters(const Draw& draw, const auto& keep)
    {
        if (!draw.mesh)
            return;
        const std::size_t first = m_lists.ranges.size();
        for (const Cluster& cluster : m_meshes[draw.mesh].clusters) {
            if (keep(cluster) && !extend(first, cluster.range))
                break;
        }
        addTrimmed(draw, first);
    }

    /// The same, nearest first, so that fewer pixels are shaded twice.
    void addClustersInOrder(const Draw& draw, const auto& keep)
    {
        if (!draw.mesh || m_meshes[draw.mesh].clusters.size() > DrawLists::kMostSorted)
            return addClusters(draw, keep);
        m_lists.sorting.clear();
        for (const Cluster& cluster : m_meshes[draw.mesh].clusters) {
            if (keep(cluster))
                m_lists.sorting.emplace_back(frame.distanceTo(cluster.bounds.centre()),
                                             cluster.range);
        }
        addSorted(draw);
    }

    /// Does nothing on the rungs that have a shadow map.
    void addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength);

    /// Whether something is in the field of view, and not behind a house or a hill.
    bool shows(const Box& bounds) const { return view.sees(bounds) && !horizon.hides(bounds); }
    bool shows(Vec3 centre, float radius) const
    {
        return view.sees(centre, radius) && !horizon.hides(flat(centre), radius, centre.y + radius);
    }

    /// Whether the shadow map is being drawn, and this may shade something that shows.
    bool castsIntoView(const Box& caster) const;

    /// The cheapest shader that shows all the light on something solid: a shader pays for the
    /// slots and the shadow map whether or not they reach it.
    Shading shadingOf(const Box& bounds) const;

    const DrawLists& lists() const { return m_lists; }
    DrawCounts& counts() { return m_lists.counts; }

    const Frame& frame;
    const Content& content;
    const Frustum view = frame.frustum();
    const Sightline sightline{frame};
    const std::optional<Frustum> sun; ///< Empty when the shadow map is not redrawn.
    const HorizonBuffer& horizon;
    DrawSource source; ///< Of the draws that are added next.

private:
    bool extend(std::size_t first, IndexRange range);
    void addSorted(const Draw& draw);
    void addTrimmed(Draw draw, std::size_t first);

    const MeshStore& m_meshes;
    DrawLists& m_lists;
    Instanced& m_blobs;
};

} // namespace sf
