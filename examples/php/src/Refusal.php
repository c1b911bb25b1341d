<?php

declare(strict_types=1);

namespace App;

/** A request that we decline on purpose. Its code is an HTTP status. */
final class Refusal extends \RuntimeException
{
}
