/* The grid of cells. Atoms are stored in its order, so a stretch of a row is a run of atoms. */

/* Rows are stored in the order first, last, second, last but one and so on. That keeps neighbours
 * across the periodic edge near each other in memory, within reach of a 16-bit list entry. */
uint first_cell_of_row(uint row)
{
    return min(2u * row, 2u * (sim.rows - row) - 1u) * sim.columns;
}

uvec2 column_and_row(uvec2 coarse_position)
{
    return coarse_position * uvec2(sim.columns, sim.rows) >> 16;
}

uint cell_of(uvec2 position)
{
    uvec2 cell = column_and_row(position >> 16);
    return first_cell_of_row(cell.y) + cell.x;
}

/* The cells within `reach` of a position, each at most once: first column and row, and how many. */
uvec4 cells_around(uvec2 position, float reach)
{
    uvec2 size = uvec2(sim.columns, sim.rows);
    uvec2 radius = uvec2(min(reach / (65536.0 * vec2(sim.unit_x, sim.unit_y)) + 1.01, 32768.0));
    uvec2 centre = (position >> 16) + 0x10000u; /* a period up, so that nothing goes negative */
    uvec2 first = column_and_row(centre - radius);
    uvec2 span = min(column_and_row(centre + radius) - first + 1u, size);
    return uvec4(min(first, first - size), span);
}
