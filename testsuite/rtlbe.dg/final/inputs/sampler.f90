! A second entry point, input and output, and array arithmetic.
subroutine scale(values, count)
  integer :: count
  real :: values(count)
  values = values * 2.0
entry show(values, count)
  print *, sum(values)
end subroutine
