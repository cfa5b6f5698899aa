! Fortran's array descriptors, complex arithmetic and hidden arguments.
! { dg-do run }
! { dg-variants "-O0" "-O3" }
program arrays
  implicit none
  complex(8), allocatable :: grid(:, :)
  integer :: i, j
  allocate (grid(6, 4))
  forall (i = 1:6, j = 1:4) grid(i, j) = cmplx(i, j, 8)
  call turn(grid(2:6:2, :), 'left')
  if (sum(grid) /= (6.0d0, 78.0d0)) stop 1
contains
  subroutine turn(part, way)
    complex(8), intent(inout) :: part(:, :)
    character(*), intent(in) :: way
    if (way == 'left') part = part * (0.0d0, 1.0d0)
  end subroutine
end program
