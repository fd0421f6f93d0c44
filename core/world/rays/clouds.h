#pragma once

#include "core/world/rays/cylinder_tree.h"
#include "core/world/rays/shapes.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace sightline {

/// The smoke that there is on one tick, oldest first. Copies share it.
class Clouds {
public:
    Clouds() = default;

    explicit Clouds(std::vector<Smoke> list)
    {
        if (list.empty())
            return;
        std::vector<CylinderTree::Item> items;
        items.reserve(list.size());
        for (std::uint32_t index = 0; index < list.size(); ++index)
            items.push_back({list[index].center, list[index].radius, list[index].radius, index});
        m_contents = std::make_shared<Contents>();
        m_contents->list = std::move(list);
        m_contents->plain.list(items);
        m_contents->items = std::move(items);
    }

    std::span<const Smoke> all() const
    {
        return m_contents ? std::span<const Smoke>(m_contents->list) : std::span<const Smoke>{};
    }
    auto begin() const { return all().begin(); }
    auto end() const { return all().end(); }
    bool empty() const { return !m_contents; }
    std::size_t size() const { return all().size(); }
    const Smoke& operator[](std::size_t index) const { return all()[index]; }

    /// Calls `visit(index)` for each cloud that the corridor may touch, in any order.
    void forEachNear(const Corridor& corridor, const auto& visit) const
    {
        if (!m_contents)
            return;
        m_contents->index().search(corridor, [&](std::uint32_t index) {
            visit(index);
            return false;
        });
    }

    /// Calls `visit(index, span)` for each cloud that the ray crosses.
    void forEachOn(const Segment& ray, const auto& visit) const
    {
        if (!m_contents)
            return;
        forEachNear(Corridor::of(ray), [&](std::uint32_t index) {
            if (const auto span = crossingOf(m_contents->list[index], ray))
                visit(index, *span);
        });
    }

    friend bool operator==(const Clouds& one, const Clouds& other)
    {
        return one.m_contents == other.m_contents || std::ranges::equal(one.all(), other.all());
    }

private:
    struct Contents {
        std::vector<Smoke> list;
        std::vector<CylinderTree::Item> items;
        CylinderTree plain;
        CylinderTree tree;
        std::atomic<int> searches = 0;
        std::once_flag built;

        /// Clouds come and go, so a tree is built only for those that have stayed long enough to repay it.
        const CylinderTree& index()
        {
            constexpr int kSearchesToRepay = 400;
            if (searches.load(std::memory_order_relaxed) < kSearchesToRepay) {
                searches.fetch_add(1, std::memory_order_relaxed);
                return plain;
            }
            std::call_once(built, [this] { tree = CylinderTree(std::move(items)); });
            return tree;
        }
    };

    std::shared_ptr<Contents> m_contents;
};

} // namespace sightline
