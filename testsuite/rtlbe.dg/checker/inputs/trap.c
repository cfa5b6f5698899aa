/* Under -fnon-call-exceptions the load must stay for its trap, though nothing uses the value.  */
void probes(long *p)
{
    long unused __attribute__((unused)) = *p;
}
