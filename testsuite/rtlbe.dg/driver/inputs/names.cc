namespace geometry
{
int area(int side)
{
    return side * side;
}

int perimeter(int side)
{
    return 4 * side;
}
} // namespace geometry
