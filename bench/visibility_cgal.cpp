// CGAL's side of visibility.py: visibility_cgal POLYGON QUERIES ROUNDS.
//
// Prints the seconds to prepare, the seconds of a query in the quickest round, and the sum of the views' areas.
// The kernel is the exact one that CGAL's manual uses. Every eye is in the one free face, so none is located.

#define NDEBUG
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <chrono>
#include <cstdio>
#include <fstream>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

static double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int main(int count, char** words) {
    if (count != 4) return 2;
    std::ifstream polygon(words[1]), queries(words[2]);
    std::vector<Kernel::Segment_2> edges;
    size_t corners;
    double x, y;
    for (polygon >> corners; polygon >> corners;) {
        std::vector<Point> ring;
        while (ring.size() < corners && polygon >> x >> y) ring.emplace_back(x, y);
        for (size_t i = 0; i < ring.size(); i++) edges.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
    }
    std::vector<Point> eyes;
    while (queries >> x >> y) eyes.emplace_back(x, y);
    Arrangement floor, view;
    CGAL::insert(floor, edges.begin(), edges.end());
    Arrangement::Face_const_handle free = (*floor.unbounded_face()->holes_begin())->twin()->face();

    double start = now();
    CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false> visibility(floor);
    double prepared = now() - start, quickest = INFINITY, area = 0;
    for (int round = 0; round < std::atoi(words[3]); round++) {
        start = now();
        for (const Point& eye : eyes) visibility.compute_visibility(eye, free, view);
        quickest = std::min(quickest, now() - start);
    }
    for (const Point& eye : eyes) {
        auto first = visibility.compute_visibility(eye, free, view)->outer_ccb(), edge = first;
        do area += CGAL::to_double(CGAL::area(eye, edge->source()->point(), edge->target()->point()));
        while (++edge != first);
    }
    std::printf("%.9g %.9g %.12g\n", prepared, quickest / eyes.size(), area);
}
