MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 240K /* The crawler saves its sites in the last 16K. */
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
