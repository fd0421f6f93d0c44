#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace sightline {

/// A square of the tree: at depth d there are 2^d of them a side.
struct QuadCell {
    int depth = 0;
    std::uint32_t column = 0;
    std::uint32_t row = 0;
};

/// Hands out squares so that no two overlap. A node splits only when something smaller is placed in it.
class Quadtree {
public:
    /// False if the cell, a part of it or a cell round it is already taken.
    bool take(const QuadCell& cell)
    {
        std::size_t node = 0;
        for (int level = cell.depth - 1; level >= 0 && !m_nodes[node].taken; --level) {
            if (m_nodes[node].firstChild == 0) {
                m_nodes[node].firstChild = m_nodes.size();
                m_nodes.resize(m_nodes.size() + 4);
            }
            node = m_nodes[node].firstChild + (cell.column >> level & 1U) + std::size_t{2} * (cell.row >> level & 1U);
        }
        if (m_nodes[node].taken || m_nodes[node].firstChild != 0)
            return false;
        m_nodes[node].taken = true;
        return true;
    }

private:
    struct Node {
        std::size_t firstChild = 0;
        bool taken = false;
    };

    std::vector<Node> m_nodes{1};
};

} // namespace sightline
